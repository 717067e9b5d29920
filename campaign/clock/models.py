from django.db import models

from campaign.chronicle.models import Tracked
from rulesets.core.durations import HOUR

FIRST_MORNING = 8 * HOUR


class WorldClock(Tracked):
    """The time in a campaign's world, in seconds since the midnight that began Day 1."""

    tracked_fields = ("seconds",)

    seconds = models.PositiveBigIntegerField(default=FIRST_MORNING)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_clock_per_campaign")]
