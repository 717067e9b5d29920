from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from campaign.chronicle.changes import Change
from campaign.inbox.models import Notice
from campaign.live import hub
from campaign.models import Member


def notify(change: Change, members: Iterable[Member | None], text: str, url: str = "") -> None:
    """Leave each member one notice of this step. None, a character's missing player, is skipped."""
    seats = {member.pk for member in members if member}
    notices = Notice.objects.bulk_create(Notice(member_id=pk, text=text, url=url) for pk in seats)
    added = Notice.objects.filter(pk__in=[notice.pk for notice in notices])
    change.on_entry(lambda entry: added.update(entry=entry))


def mark_read(member: Member, notices: QuerySet[Notice]) -> None:
    if notices.filter(member=member, is_read=False).update(is_read=True):
        # For the bell in the member's other tabs.
        transaction.on_commit(partial(hub.announce, member.campaign_id))
