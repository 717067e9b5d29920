"""Reading and moving the world clock."""

from datetime import time

from campaign.chronicle.changes import Change
from campaign.clock.models import FIRST_MORNING, WorldClock
from campaign.models import Campaign
from rulesets.core.durations import DAY, HOUR, MINUTE, span
from rulesets.core.refusal import Refusal

LAST_DAY = 999_999
MOVED = "clock"
# The GM's moves of the clock and the rests taken by hand, which undo newest first.
TIME_SCOPE = "time"


def world_time(campaign: Campaign) -> int:
    clock = WorldClock.objects.filter(campaign=campaign).first()
    return clock.seconds if clock else FIRST_MORNING


def moment(day: int, at: time) -> int:
    return (day - 1) * DAY + at.hour * HOUR + at.minute * MINUTE


def day_and_time(seconds: int) -> tuple[int, time]:
    days, today = divmod(seconds, DAY)
    return days + 1, time(today // HOUR, today % HOUR // MINUTE)


def describe(seconds: int) -> str:
    day, at = day_and_time(seconds)
    return f"Day {day}, {at:%H:%M}"


def advance(change: Change, seconds: int, cause: str = "") -> None:
    """Let time pass. `cause` opens a sentence: "The long rest" takes 8 h."""
    if seconds:
        now = _move_to(change, world_time(change.campaign) + seconds)
        passing = f"{cause} takes {span(seconds)}" if cause else f"Time passes: {span(seconds)}"
        change.tell(f"{passing}. It is now {describe(now)}.", kind=MOVED)


def set_time(change: Change, seconds: int) -> None:
    before = world_time(change.campaign)
    if describe(seconds) != describe(before):
        _move_to(change, seconds)
        way = "back" if seconds < before else "forward"
        text = f"The clock goes {way} from {describe(before)} to {describe(seconds)}."
        change.tell(text, kind=MOVED)


def _move_to(change: Change, seconds: int) -> int:
    if not 0 <= seconds < LAST_DAY * DAY:
        raise Refusal(f"The world clock runs from Day 1 to Day {LAST_DAY:,}.")
    # Made outside the change, so that undoing the first move doesn't remove the clock.
    WorldClock.objects.get_or_create(campaign=change.campaign)
    change.load(WorldClock.objects).seconds = seconds
    change.save()
    return seconds
