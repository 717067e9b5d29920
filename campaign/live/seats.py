"""However a seat changes or goes, its open streams hear of it at once."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from campaign.live import hub
from campaign.models import Member


@receiver([post_save, post_delete], sender=Member)
def announce_seat(instance: Member, **_: Any) -> None:
    transaction.on_commit(partial(hub.announce, instance.campaign_id))
