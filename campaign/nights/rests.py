"""What nights need of the rest schedule. The recovery app, which sits above them, answers."""

from collections.abc import Mapping
from datetime import datetime
from typing import Protocol

from campaign.chronicle.changes import Change
from rulesets.core.inputs import Value


class Rests(Protocol):
    def schedule(
        self, change: Change, rest_key: str, values: Mapping[str, Value], at: datetime
    ) -> None:
        """Have the party rest once. `at` is in the named zone that the schedule should show."""


_rests: Rests


def register(rests: Rests) -> None:
    global _rests
    _rests = rests


def schedule(change: Change, rest_key: str, values: Mapping[str, Value], at: datetime) -> None:
    _rests.schedule(change, rest_key, values, at)
