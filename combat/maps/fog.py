"""A map's fog as separate banks, each of which the GM can lift with one tap."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.core.ground.hexes import Hex
from rulesets.core.ground.terrain import Cell, Terrain

COMPASS = (
    ("north-west", "north", "north-east"),
    ("west", "middle", "east"),
    ("south-west", "south", "south-east"),
)


@dataclass(frozen=True)
class Bank:
    hexes: frozenset[Hex]
    where: str

    @property
    def keys(self) -> str:
        return " ".join(spot.key for spot in sorted(self.hexes))


def banks(terrain: Terrain) -> Iterator[Bank]:
    """Walls part one bank from the next, and belong to each bank that they touch."""
    fogged = set(filter(terrain.is_fogged, terrain.hexes()))
    floor = {spot for spot in fogged if terrain.cell(spot) != Cell.WALL}
    while floor:
        frontier = [min(floor)]
        bank = set(frontier)
        while frontier:
            around = fogged.intersection(frontier.pop().neighbours()) - bank
            bank |= around
            frontier += around & floor
        floor -= bank
        across = 3 * sum(spot.column for spot in bank) // (len(bank) * terrain.width)
        down = 3 * sum(spot.r for spot in bank) // (len(bank) * terrain.height)
        yield Bank(frozenset(bank), COMPASS[down][across])
