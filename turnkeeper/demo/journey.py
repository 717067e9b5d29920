"""The days before the demo's fight: Drift gathered, a night's rest, and what is still to come."""

from datetime import time, timedelta

from django.utils import timezone

from campaign.chronicle.changes import changing
from campaign.clock import services as clock
from campaign.models import Member
from characters.models import Character
from characters.recovery.drift import ledger
from characters.recovery.resting import take_rest
from characters.recovery.schedule.services import schedule_drift, schedule_rest
from characters.recovery.schedule.timing import RealTiming, WorldTiming

TUESDAY = 1
CAMP = {"shelter": True, "safe": True}
# The day, and the Drift that each traveller gained on it.
OMENS = [
    (2, "The road ran backwards for an hour", {"Wren": 1}),
    (4, "Drank from the mirrored well", {"Mara Voss": 1, "Wren": 2}),
    (7, "Slept under the wrong stars", {"Mara Voss": 1, "Brother Oak": 1, "Wren": 1}),
]


def travel(gm: Member) -> None:
    with changing(gm) as change:
        ledger.add_threshold(change, "Unmoored", 4)
    for day, cause, amounts in OMENS:
        with changing(gm) as change:
            clock.set_time(change, clock.moment(day, time(22)))
            for character in change.load_all(Character.objects.filter(name__in=amounts)):
                ledger.book(change, character, amounts[character.name], cause)
    with changing(gm) as change:
        take_rest(change, change.load_all(Character.objects), "long", CAMP, move_clock=True)
    with changing(gm) as change:
        every_third_day = WorldTiming(start=clock.moment(10, time(6)), every_days=3)
        schedule_drift(change, 1, "The long road", every_third_day)
    with changing(gm) as change:
        tomorrow = timezone.now() + timedelta(days=1)
        start = tomorrow.replace(hour=6, minute=0, second=0, microsecond=0, tzinfo=None)
        schedule_rest(change, "long", RealTiming(start=start, zone="UTC", weekdays=[TUESDAY]), CAMP)
