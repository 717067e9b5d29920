"""Things that creatures carry, as far as all games agree on them."""

import re
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from typing import TypeVar

from pydantic import BaseModel, Field

from rulesets.core.refusal import Refusal

HANDS = 2
MAX_QUANTITY = 999_999


class Place(StrEnum):
    HELD = "held"
    WORN = "worn"
    CARRIED = "carried"
    DROPPED = "dropped"


class Item(BaseModel):
    name: str
    quantity: int = Field(default=1, ge=0, le=MAX_QUANTITY)
    # Each started bundle weighs `load`: one sword, or twenty arrows.
    load: Decimal = Field(default=Decimal(0), ge=0)
    bundle: int = Field(default=1, ge=1)
    place: Place = Place.CARRIED
    # The hands that it takes up just now.
    hands: int = Field(default=0, ge=0, le=HANDS)
    notes: str = ""

    @property
    def total_load(self) -> Decimal:
        return self.load * -(-self.quantity // self.bundle)

    def put(self, place: Place) -> None:
        self.place, self.hands = place, 0


ItemT = TypeVar("ItemT", bound=Item)


def add_item(gear: dict[str, ItemT], item: ItemT) -> str:
    """Put an item among the gear under a key of its own, and return that key."""
    stem = re.sub(r"[^a-z0-9]+", "-", item.name.lower()).strip("-")[:24] or "item"
    key, copy = stem, 1
    while key in gear:
        copy += 1
        key = f"{stem}-{copy}"
    gear[key] = item
    return key


def carried_load(gear: Mapping[str, Item]) -> Decimal:
    carried = (item.total_load for item in gear.values() if item.place != Place.DROPPED)
    return sum(carried, Decimal(0))


def free_hands(gear: Mapping[str, Item]) -> int:
    return HANDS - sum(item.hands for item in gear.values())


def hold(gear: Mapping[str, Item], item: Item, hands: int) -> None:
    if hands > free_hands(gear) + item.hands:
        held = " and ".join(i.name for i in gear.values() if i.hands and i is not item)
        raise Refusal(f"There is no hand free for {item.name}: put away {held} first.")
    item.place, item.hands = Place.HELD, hands
