from datetime import datetime

from campaign.chronicle.changes import changing
from campaign.clock.services import advance
from characters.recovery import drift
from characters.recovery.schedule.services import schedule_drift, schedule_rest
from characters.recovery.schedule.timing import RealTiming
from rulesets.core.durations import DAY

# The tests' present is a Monday. Their jobs first come due the next morning.
MONDAY = "2027-03-01 12:00Z"
TUESDAY = "2027-03-02 06:00Z"


def at(start="2027-03-02 06:00", zone="UTC", **repeats):
    return RealTiming(start=datetime.fromisoformat(start), zone=zone, **repeats)


def scheduled_rest(gm, timing=None, rest="long", characters=(), **values):
    with changing(gm) as change:
        return schedule_rest(change, rest, timing or at(), values, characters)


def scheduled_drift(gm, timing=None, amount=1, characters=()):
    with changing(gm) as change:
        return schedule_drift(change, amount, "The mist", timing or at(), characters)


def drift_of(character):
    return drift.values([character])[character.pk]


def pass_days(gm, days):
    with changing(gm) as change:
        advance(change, days * DAY)
