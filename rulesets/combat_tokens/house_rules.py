"""What a table may choose."""

from typing import Literal

from pydantic import BaseModel, Field


class HouseRules(BaseModel):
    turn_order: Literal["flexible", "fixed"] = Field(
        default="flexible",
        title="Turn order",
        description="The chapter gives two. In the flexible one, players hand the turn to one "
        "another and enemies act only when the GM spends Tokens. In the fixed one, everyone acts "
        "in order of initiative and there are no Tokens. A fight keeps the order it began with.",
        json_schema_extra={"labels": {"flexible": "flexible, with Tokens", "fixed": "fixed"}},
    )
