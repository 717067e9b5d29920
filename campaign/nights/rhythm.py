"""When the nights of a series fall. They keep to one zone's clocks, summer time or not."""

import calendar
from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta, weekday
from django.db import models

WEEK = 7
LAST = -1
ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", LAST: "last"}


class Repeat(models.TextChoices):
    ONCE = "once", "Once"
    WEEKLY = "weekly", "Weekly"
    FORTNIGHTLY = "fortnightly", "Every two weeks"
    MONTHLY = "monthly", "Monthly"


@dataclass(frozen=True)
class Rhythm:
    """A time that the clocks skip comes as much later as they jump; a doubled one comes first."""

    # As the zone's clocks show it, with no tzinfo.
    first: datetime
    zone: str
    repeat: str = Repeat.ONCE

    def start(self, index: int = 0) -> datetime:
        """When a night starts, in UTC. The first is 0."""
        if self.repeat == Repeat.MONTHLY:
            day = weekday(self.first.weekday(), self._week)
            step = relativedelta(months=index, day=31 if self._week == LAST else 1, weekday=day)
        else:
            step = relativedelta(weeks=index * (2 if self.repeat == Repeat.FORTNIGHTLY else 1))
        return (self.first + step).replace(tzinfo=ZoneInfo(self.zone)).astimezone(UTC)

    @property
    def is_skipped(self) -> bool:
        """Whether the clocks jump over the first night's time."""
        return self.start().astimezone(ZoneInfo(self.zone)).replace(tzinfo=None) != self.first

    def describe(self) -> str:
        """Such as "every other Sunday at 14:00, America/New York time"."""
        day = calendar.day_name[self.first.weekday()]
        if self.repeat == Repeat.MONTHLY:
            days = f"on the {ORDINALS[self._week]} {day} of each month"
        else:
            days = f"every other {day}" if self.repeat == Repeat.FORTNIGHTLY else f"every {day}"
        return f"{days} at {self.first:%H:%M}, {self.zone.replace('_', ' ')} time"

    @property
    def _week(self) -> int:
        """Which of its month's Sundays, say, the first night is. Few months have a fifth."""
        week = (self.first.day - 1) // WEEK + 1
        return week if week in ORDINALS else LAST
