from functools import partial

from django.db import transaction
from django.db.models import F

from campaign.live import hub
from campaign.models import Campaign
from combat.display.models import DisplayLink


def make_link(campaign: Campaign) -> DisplayLink:
    """The campaign's one link, which is new only if it had none."""
    return DisplayLink.objects.get_or_create(campaign=campaign)[0]


@transaction.atomic
def revoke_link(campaign: Campaign) -> None:
    DisplayLink.objects.filter(campaign=campaign).delete()
    # The announcement reaches this process's streams; the revision, those of any other.
    Campaign.objects.filter(pk=campaign.pk).update(revision=F("revision") + 1)
    transaction.on_commit(partial(hub.announce, campaign.pk))
