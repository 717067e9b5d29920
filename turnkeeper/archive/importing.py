"""A campaign from a ZIP: all of it, or none of it.

One long transaction would stop every table on an SQLite server. So the campaign is built in short
ones where no one can reach it, and is then either handed to its new GM or deleted.
"""

from datetime import timedelta
from typing import IO

from django.db import transaction
from django.utils import timezone

from campaign import limits, uploads
from campaign.accounts.models import STAND_IN, User
from campaign.chronicle.changes import changing
from campaign.chronicle.models import Entry, Subject
from campaign.models import Campaign, Invitation, Member, Role
from turnkeeper.archive import manifest, places
from turnkeeper.archive.loading import Loader
from turnkeeper.archive.renaming import fresh_ids
from turnkeeper.archive.soundness import require_sound_campaign
from turnkeeper.archive.unpacking import Parcel
from turnkeeper.archive.untrusted import Damaged

# By then, an import that hasn't finished was cut off by a crash.
ABANDONED_AFTER = timedelta(days=1)


def import_campaign(user: User, file: IO[bytes], request_key: str = "") -> Member:
    """Returns the importer's seat, which is the former GM's."""
    if request_key:
        arrivals = Entry.objects.filter(campaign__members__user=user, request_key=request_key)
        if (done := arrivals.filter(actor__user=user).first()) and done.actor:
            return done.actor
    limits.require_room_for_a_campaign(user)
    parcel = Parcel(file)
    loader = Loader(fresh_ids(parcel.records()))
    _clear_abandoned()
    try:
        loader.load(parcel.records())
        campaign = loader.campaign
        if campaign is None or not campaign.members.filter(role=Role.GM).exists():
            raise Damaged(manifest.RECORDS, "it has no campaign with a GM")
        for picture, shelf in parcel.pictures():
            uploads.keep(campaign, picture, shelf)
        # On this copy only, so that pages are drawn with their controls.
        campaign.archived_at = None
        require_sound_campaign(campaign)
        with transaction.atomic():
            gm = _hand_over(campaign, user, request_key)
            Campaign.objects.filter(pk=campaign.pk).update(archived_at=loader.archived_at)
    except BaseException:
        if loader.campaign:
            # By its public id, since a key that was rolled back may be another's by now.
            for unfinished in Campaign.objects.filter(public_id=loader.campaign.public_id):
                _discard(unfinished)
        raise
    finally:
        places.dismiss_idle_stand_ins()
    return gm


def _hand_over(campaign: Campaign, user: User, request_key: str) -> Member:
    campaign.save(update_fields=["archived_at"])
    gm = campaign.members.get(role=Role.GM)
    gm.user = user
    gm.save()
    Invitation.objects.create(campaign=campaign)
    with changing(gm, request_key) as change:
        change.tell(f"{gm.name} imports the campaign from a file.", secret=True)
        # `undoing` tells the imported steps by this.
        change.on_entry(
            lambda entry: Subject.objects.create(entry=entry, record_id=campaign.public_id)
        )
    return gm


def _clear_abandoned() -> None:
    people = Member.objects.exclude(user__username__startswith=STAND_IN)
    old = Campaign.objects.filter(archived_at__lt=timezone.now() - ABANDONED_AFTER)
    for campaign in old.exclude(pk__in=people.values("campaign")):
        _discard(campaign)


def _discard(campaign: Campaign) -> None:
    uploads.remove_all(campaign)
    while batch := list(campaign.entries.values_list("pk", flat=True)[:900]):
        Entry.objects.filter(pk__in=batch).only("pk").delete()
    campaign.delete()
