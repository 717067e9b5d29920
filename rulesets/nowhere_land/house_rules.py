"""Where the chapter is silent or contradicts itself, and tables may differ."""

from typing import Literal

from pydantic import BaseModel, Field


class HouseRules(BaseModel):
    points_per_success: int = Field(default=4, ge=1, le=12)
    melee_tn_per_forma: int = Field(default=4, ge=1, le=8)
    wound_penalty: bool = True
    reactions: Literal["one", "each"] = "one"
    minimum_wound: bool = False
    parry_wears_armor: bool = True
    prone_can_dodge: bool = False
    brace_costs_action: bool = False
    full_recovery_days: int = Field(default=7, ge=1, le=365)
