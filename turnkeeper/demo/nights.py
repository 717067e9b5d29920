"""The demo's game nights: one that has been played and recapped, and a series to come."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from campaign.chronicle.changes import changing
from campaign.models import Member
from campaign.nights import planning, playing, recap
from campaign.nights.models import Night
from campaign.nights.rhythm import Repeat, Rhythm

OPENING = (
    "Seven days on the salt, and the road no longer keeps to the map. Wren drank from the "
    "mirrored well and hasn’t been quite *here* since. We left off with riders at the **Dry Ford**."
)


def build(gm: Member, player: Member) -> None:
    """Call it after the rest of the demo, whose chronicle the played night gathers."""
    now = timezone.now()
    with changing(gm) as change:
        played = Night(title="The mirrored well")
        played.plan_for(now.replace(minute=0, second=0, microsecond=0) - played.length)
        playing.end(change, change.add(played))
        playing.publish(change, played, f"{OPENING}\n\n{recap.draft(played)}")
    with changing(gm) as change:
        first = datetime.combine(now.date() + timedelta(days=3), time(19))
        details = planning.Details(place="The back room at the Copper Kettle")
        coming = planning.schedule(change, details, Rhythm(first, "UTC", Repeat.WEEKLY), 4)[0]
    with changing(gm) as change:
        planning.answer(change, coming, "yes", coming.stamp)
