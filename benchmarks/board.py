"""How a 60 x 60 map with 40 tokens pans on a phone-sized page, and what a move sends.

Run it with `pytest -n0 -s benchmarks/board.py`. It prints figures and judges none of them.
"""

import json
import os
import random
from itertools import pairwise
from statistics import median, quantiles

from campaign.chronicle.changes import changing
from combat.table import playing
from rulesets.core.ground.hexes import Hex
from rulesets.core.ground.hexmap import HexMap
from rulesets.core.ground.terrain import Cell, Terrain
from tests.browser import board
from tests.browser.conftest import browser, screens, server_url  # noqa: F401
from tests.browser.playing import OffstageFight
from tests.characters.party import make_character
from tests.combat.conftest import ARMED
from tests.conftest import campaign, gm, other_player, player  # noqa: F401

SIDE, FOES, FRAMES = 60, 38, 180
HOME = Hex.at(30, 30)
# A pan in every frame, so that no idle frame flatters the figures.
TIME_FRAMES = """async ([frames, panning]) => {
    const svg = document.getElementById("board-svg"), times = [], views = new Set();
    for (let frame = 0; frame < frames; frame++) {
        times.push(await new Promise(requestAnimationFrame));
        const clientX = 180 + 150 * Math.sin(frame / 10), clientY = 450 + 200 * Math.sin(frame / 7);
        const move = new PointerEvent("pointermove", { pointerId: 1, clientX, clientY });
        if (panning) svg.dispatchEvent(move);
        views.add(svg.getScreenCTM().e);
    }
    return [times, views.size > 1];
}"""


def crowded_map(ids):
    """Seeded patches of every kind of terrain, fog along one edge, and everyone near the middle."""
    chance, terrain = random.Random(1), Terrain.blank(SIDE, SIDE)
    hexes = [spot for spot in terrain.hexes() if spot.distance(HOME) > 3]
    for cell in (Cell.DIFFICULT, Cell.WALL, Cell.PARTIAL_COVER, Cell.TOTAL_COVER):
        for centre in chance.sample(hexes, 50):
            terrain.paint([centre, *chance.sample(centre.neighbours(), 3)], cell)
    terrain.set_fog([spot for spot in hexes if spot.r < 10], True)
    free = [spot for spot in hexes if spot.distance(HOME) < 9 and terrain.cell(spot) == Cell.OPEN]
    spots = [HOME, *chance.sample(free, len(ids) - 1)]
    return HexMap(terrain=terrain, spots=dict(zip(ids, spots, strict=True)))


def updates_to(page):
    """A list that fills with the page's stream messages."""
    updates, session = [], page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.eventSourceMessageReceived", lambda event: updates.append(event["data"]))
    return updates


def time_frames(page, label, panning=True):
    page.mouse.move(10, 300)
    page.mouse.down()
    times, moved = page.evaluate(TIME_FRAMES, [FRAMES, panning])
    page.mouse.up()
    assert moved == panning
    gaps = [later - earlier for earlier, later in pairwise(times)]
    print(f"{label}: median {median(gaps):.1f} ms, 95th {quantiles(gaps, n=20)[-1]:.1f} ms")


def test_a_large_map(screens, gm, player, other_player):  # noqa: F811
    make_character(player, "Ash", **ARMED)
    make_character(other_player, "Birch", **ARMED)
    fight = OffstageFight(gm)
    fight.add_foes(f"Raider x{FOES}", ARMED)
    with changing(gm, "map") as change, playing(change, fight.id) as table:
        ids = [each.id for each in sorted(table.scene.combatants, key=lambda each: each.name)]
        table.fight.ground = crowded_map(ids)
    fight.start("Ash")
    pages = {"mover": screens.phone(player), "onlooker": screens.phone(other_player)}
    streams = {name: updates_to(page) for name, page in pages.items()}
    for page in pages.values():
        page.goto(fight.url("fight"))
        board.open_map(page)
        page.locator("#live[data-state=live]").wait_for(state="attached")

    step = HOME.neighbours()[0].key
    board.move_to(pages["mover"], step)
    board.expect_at("Ash", step, *pages.values())
    for name, updates in streams.items():
        first, *_, move = filter(None, updates)
        parts = {region: len(json.dumps(part)) for region, part in json.loads(move).items()}
        print(f"\n{name}: {len(first.encode())} bytes on connecting, {len(move.encode())} a move")
        print(parts)

    time_frames(pages["mover"], "At rest", panning=False)
    time_frames(pages["mover"], "Panning close up")
    pages["mover"].get_by_role("button", name="Show the whole map").click()
    time_frames(pages["mover"], "Panning the whole map")
    print(f"Load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
