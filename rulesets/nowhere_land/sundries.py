"""Everyday gear. The chapter lists none of it, so every figure here is Turnkeeper's own."""

from decimal import Decimal
from typing import Any

from rulesets.nowhere_land.gear import Gear


def _thing(name: str, load: str, notes: str = "", **fields: Any) -> Gear:
    return Gear(name=name, load=Decimal(load), notes=notes, **fields)


RATIONS = _thing("Rations", "0.25", "A day’s food.", supply="food")
WATER = _thing("Water", "0.25", "A day’s water.", supply="water")
SUPPLIES = {"food": RATIONS, "water": WATER}

CONTAINERS = [
    _thing("Backpack", "1", container=True),
    _thing("Pouch", "0.5", container=True),
    _thing("Sack", "0.25", container=True),
    _thing("Quiver", "0.25", container=True),
    _thing("Saddlebags", "1", container=True),
    _thing("Chest", "4", container=True),
]

REMEDIES = [
    _thing("Bandages", "0.1", heals=1, heals_track="wounds"),
    _thing("Healing draught", "0.25", heals=3, heals_track="wounds"),
    _thing("Calming tea", "0.1", heals=1, heals_track="fractures"),
    _thing("Bracing tonic", "0.25", "Remove the condition as it fades.", condition="Advantage"),
]

MONEY = [
    _thing("Coins", "0.1", "Money.", bundle=50, quantity=10),
    _thing("Gems", "0", "Money, where it is wanted."),
]

EQUIPMENT = [
    _thing("Bedroll", "0.5"),
    _thing("Candles", "0.1", bundle=5, quantity=5),
    _thing("Chalk", "0"),
    _thing("Cloak", "0.25"),
    _thing("Compass", "0"),
    _thing("Cooking pot", "0.5"),
    _thing("Crowbar", "1"),
    _thing("Doctor’s bag", "0.5", "For medical attention."),
    _thing("Grappling hook", "0.5"),
    _thing("Journal and pencil", "0.1"),
    _thing("Lamp oil", "0.25"),
    _thing("Lantern", "0.5"),
    _thing("Lockpicks", "0.1"),
    _thing("Map", "0"),
    _thing("Mirror", "0.1"),
    _thing("Repair kit", "0.5"),
    _thing("Rope", "1", "50 feet."),
    _thing("Shovel", "1"),
    _thing("Spyglass", "0.25"),
    _thing("Tent", "2", "Shelter for two."),
    _thing("Tinderbox", "0.1"),
    _thing("Torch", "0.25"),
]
