"""What weapons, armor and shields are, and how Wear tells on them."""

from typing import Literal

from pydantic import BaseModel, Field

from rulesets.core.gear import Item

WEAR_WEAKENS, WEAR_BREAKS = 3, 6

Range = Literal["close", "reach", "short", "medium", "long"]


class Weapon(BaseModel):
    damage: int = Field(ge=0, le=99)
    range: Range = "close"
    hands: int = Field(default=1, ge=1, le=2)
    two_handed_bonus: int = 0
    parry: int = 0
    # It can be thrown as far as a Short weapon, and is then out of hand.
    throwable: bool = False
    # The name of the item that each shot uses up.
    ammunition: str = ""
    breaks_on_fumble: bool = False
    unwieldy: bool = False
    needs_reload: bool = False
    bolt_action: bool = False
    needs_room: bool = False

    @property
    def is_ranged(self) -> bool:
        return self.range not in ("close", "reach")


class Armor(BaseModel):
    value: int = Field(ge=0, le=99)
    # Dice by skill. `dodge` replaces the Athletics figure on a dodge.
    skills: dict[str, int] = {}
    dodge: int = 0


class Shield(BaseModel):
    parry: int
    against_ranged: int = 0
    attack: int = 0
    hands: int = 1
    gives_cover: bool = False


class Gear(Item):
    weapon: Weapon | None = None
    armor: Armor | None = None
    shield: Shield | None = None
    wear: int = Field(default=0, ge=0, le=WEAR_BREAKS)
    loaded: bool = True

    @property
    def broken(self) -> bool:
        return self.wear >= WEAR_BREAKS

    @property
    def armor_value(self) -> int:
        if self.armor is None or self.broken:
            return 0
        return max(self.armor.value - (self.wear >= WEAR_WEAKENS), 0)

    @property
    def hands_needed(self) -> int:
        return (self.weapon or self.shield or Weapon(damage=0)).hands
