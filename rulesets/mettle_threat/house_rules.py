"""What a table chooses for itself."""

import re
from typing import Literal

from pydantic import BaseModel, Field, field_validator

BACKLASH_LINE = re.compile(r"(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?[\s:.)]+(\S.*)", re.ASCII)
LOWEST, HIGHEST = 2, 24


def read_backlash(table: str) -> dict[int, str]:
    """The entry for each total of 2d12 that has one."""
    entries: dict[int, str] = {}
    for number, line in enumerate(map(str.strip, table.splitlines()), start=1):
        if not line:
            continue
        if not (match := BACKLASH_LINE.fullmatch(line)):
            raise ValueError(f"Line {number} should read like “2-5: The lights go out”.")
        first, last = int(match[1]), int(match[2] or match[1])
        if not LOWEST <= first <= last <= HIGHEST:
            raise ValueError(f"Line {number}: 2d12 runs from {LOWEST} up to {HIGHEST}.")
        for total in range(first, last + 1):
            if total in entries:
                raise ValueError(f"Line {number}: {total} has an entry already.")
            entries[total] = match[3]
    return entries


class HouseRules(BaseModel):
    turn_order: Literal["rolled", "narrative"] = Field(
        default="rolled",
        title="Turn order",
        description="The chapter rolls initiative, and announces a version in which the story "
        "decides. With narrative order no one rolls, and the GM hands the turn to anyone. A "
        "fight keeps the order that it started with.",
        json_schema_extra={"labels": {"rolled": "rolled", "narrative": "narrative"}},
    )
    progress_tracks: bool = Field(
        default=False,
        title="Progress tracks for a fight’s goals",
        description="The chapter announces them without their numbers. With this, the GM can set "
        "goals in a fight. A roll made toward one marks 2 on a Strong Hit and 1 on a Weak Hit.",
    )
    backlash_table: str = Field(
        default="",
        max_length=4000,
        title="Backlash table",
        description="An Invoker’s or Seer’s natural 1 on a spell rolls 2d12, on a table that the "
        "chapter doesn’t print. Write your own, an entry to a line: “2-5: The lights go out”. "
        "Without an entry, only the roll is shown.",
    )

    @field_validator("backlash_table")
    @classmethod
    def _readable(cls, table: str) -> str:
        read_backlash(table)
        return table
