"""A map as SVG: one outline for each kind of terrain, filled with that kind's pattern."""

from functools import cache, lru_cache
from itertools import pairwise

from django.template.loader import render_to_string
from django.utils.html import format_html

from combat.maps.geometry import Point, bounds, outlines
from rulesets.core.ground.terrain import FOG, Cell, Terrain

KINDS = {
    "difficult": Cell.DIFFICULT,
    "partial": Cell.PARTIAL_COVER,
    "total": Cell.TOTAL_COVER,
    "wall": Cell.WALL,
}


def terrain_layers(terrain: Terrain, for_gm: bool, picture_url: str = "") -> dict[str, str]:
    """Keyed rows for an SVG group, the lowest first. They are styled by css/terrain.css."""
    known = terrain if for_gm else terrain.as_players_know_it()
    board = _board(terrain)
    fog = _path(tuple(known.fog), FOG)
    layers = {
        "patterns": _patterns(),
        "paper": f'<clipPath id="terrain-edge"><path d="{board}"/></clipPath>'
        + _patch(board, "paper"),
        "picture": _picture(terrain, for_gm, picture_url),
        "grid": f'<path class="edge" d="{board}" fill="url(#ink-grid)"/>',
        **{
            kind: _patch(_path(tuple(known.cells), cell, rounded=cell != Cell.WALL), kind)
            for kind, cell in KINDS.items()
        },
        "fog": _patch(fog, "fog", "see-through" if for_gm else ""),
    }
    return {
        f"terrain-{name}": f'<g id="terrain-{name}" class="terrain {name}-layer">{svg}</g>'
        for name, svg in layers.items()
    }


def thumbnail(terrain: Terrain, picture_url: str = "") -> str:
    """The GM's view in flat colours, with no ids, so that a page can show many."""
    paths = {
        "paper": _board(terrain),
        **{kind: _path(tuple(terrain.cells), cell) for kind, cell in KINDS.items()},
        "fog": _path(tuple(terrain.fog), FOG),
    }
    context = {
        "box": bounds(terrain),
        "backdrop": terrain.backdrop,
        "picture_url": picture_url,
        "paths": paths,
    }
    return render_to_string("maps/thumbnail.html", context)


@cache
def _patterns() -> str:
    context = {"drawings": [("partial", "bush"), ("total", "boulder")]}
    return " ".join(render_to_string("maps/patterns.svg", context).split())


def _picture(terrain: Terrain, for_gm: bool, url: str) -> str:
    if not (terrain.backdrop and url):
        return ""
    # The players' copy is already cut to the map.
    box = terrain.backdrop if for_gm else bounds(terrain)
    return format_html(
        '<image href="{}" x="{}" y="{}" width="{}" height="{}" preserveAspectRatio="none"'
        ' clip-path="url(#terrain-edge)"/>',
        url,
        *(f"{number:.2f}" for number in (box.x, box.y, box.width, box.height)),
    )


def _patch(path: str, kind: str, manner: str = "") -> str:
    """A wash of colour, and the pattern inked over it."""
    if not path:
        return ""
    return (
        f'<g class="wash {manner}"><path id="patch-{kind}" d="{path}"/></g>'
        f'<use href="#patch-{kind}" fill="url(#ink-{kind})"/>'
    )


def _board(terrain: Terrain) -> str:
    return _path((Cell.OPEN * terrain.width,) * terrain.height, Cell.OPEN)


@lru_cache(maxsize=512)
def _path(layer: tuple[str, ...], mark: str, rounded: bool = False) -> str:
    return "".join(map(_curved if rounded else _straight, outlines(list(layer), mark)))


def _straight(loop: list[Point]) -> str:
    points = [(round(x), round(y)) for x, y in loop]
    steps = (f"{x - last_x} {y - last_y}" for (last_x, last_y), (x, y) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{' '.join(steps)}z".replace(" -", "-")


def _curved(loop: list[Point]) -> str:
    """Through the middle of each edge, bending towards the corner between."""
    middles = [
        (round((a[0] + b[0]) / 2), round((a[1] + b[1]) / 2))
        for a, b in pairwise([loop[-1], *loop, loop[0]])
    ]
    bends = (
        f"{round(corner[0]) - x} {round(corner[1]) - y} {end[0] - x} {end[1] - y}"
        for corner, ((x, y), end) in zip(loop, pairwise(middles), strict=True)
    )
    return f"M{middles[0][0]} {middles[0][1]}q{' '.join(bends)}z".replace(" -", "-")
