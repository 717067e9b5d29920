"""Where hexes lie in a drawing. static/js/board/hexes.js holds the same measures."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rulesets.core.ground.hexes import Hex
from rulesets.core.ground.terrain import Terrain

RADIUS = 30
HEX_WIDTH = math.sqrt(3) * RADIUS
ROW_HEIGHT = 1.5 * RADIUS
# Clockwise from the top, in half-widths and half-radii, where every corner is a whole number.
CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))

Point = tuple[float, float]
Corner = tuple[int, int]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def centre(spot: Hex) -> Point:
    return HEX_WIDTH * (spot.q + spot.r / 2), ROW_HEIGHT * spot.r


def bounds(terrain: Terrain) -> Box:
    width, height = HEX_WIDTH * (terrain.width + 0.5), RADIUS * (1.5 * terrain.height + 0.5)
    return Box(-HEX_WIDTH / 2, -RADIUS, width, height)


def hexagons(layer: list[str], marks: str) -> Iterator[list[Point]]:
    """Each hex of a layer that has one of these marks."""
    return ([_point(corner) for corner in corners] for corners in _marked(layer, marks))


def outlines(layer: list[str], marks: str) -> Iterator[list[Point]]:
    """The loops around every patch of hexes with these marks, and around the holes in them."""
    edges = {
        (corners[side - 1], corners[side])
        for corners in _marked(layer, marks)
        for side in range(len(CORNERS))
    }
    # Only three edges meet at a corner, so a border never forks.
    onward = {start: end for start, end in sorted(edges) if (end, start) not in edges}
    while onward:
        corner, loop = next(iter(onward)), []
        while corner in onward:
            loop.append(_point(corner))
            corner = onward.pop(corner)
        yield loop


def _marked(layer: list[str], marks: str) -> Iterator[list[Corner]]:
    for row, line in enumerate(layer):
        for column, mark in enumerate(line):
            if mark in marks:
                yield [(2 * column + row % 2 + dx, 3 * row + dy) for dx, dy in CORNERS]


def _point(corner: Corner) -> Point:
    return corner[0] * HEX_WIDTH / 2, corner[1] * RADIUS / 2
