"""How a 60 x 60 map with 40 tokens pans on a phone-sized page, and what a move sends.

Run it with `python -m benchmarks.board`.
"""

from itertools import pairwise
from statistics import median

from playwright.sync_api import Page

from benchmarks import rig
from benchmarks.fights import HOME, running_fight
from tests.browser import board
from tests.browser.screens import PHONE

TOKENS, FRAMES = 40, 180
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


def updates_to(page: Page) -> list[str]:
    """A list that fills with the page's stream messages."""
    updates, session = [], page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.eventSourceMessageReceived", lambda event: updates.append(event["data"]))
    return updates


def time_frames(page: Page, label: str, panning: bool = True) -> None:
    page.mouse.move(10, 300)
    page.mouse.down()
    times, moved = page.evaluate(TIME_FRAMES, [FRAMES, panning])
    page.mouse.up()
    assert moved == panning
    gaps = [later - earlier for earlier, later in pairwise(times)]
    rig.report(f"{label}, between frames: median", median(gaps), "ms")
    rig.report("  95th percentile", rig.percentile(gaps, 95), "ms")


def main() -> None:
    fight = running_fight(TOKENS, players=2, on_a_map=True)
    path, seats = fight.path(), [rig.signed_in(player) for player in fight.players]
    with rig.server() as server, rig.chromium() as browser:
        mover, onlooker = (rig.open_page(browser, server.url + path, one, PHONE) for one in seats)
        streams = {"the mover": updates_to(mover), "an onlooker": updates_to(onlooker)}
        for page in (mover, onlooker):
            page.reload()
            board.open_map(page)
            page.locator("#live[data-state=live]").wait_for(state="attached")

        step = HOME.neighbours()[0].key
        board.move_to(mover, step)
        board.expect_at("Ash", step, mover, onlooker)
        for name, updates in streams.items():
            first, *_, move = filter(None, updates)
            rig.report(f"Sent to {name} on connecting", len(first.encode()) / 1000, "KB")
            rig.report("  for a move", len(move.encode()) / 1000, "KB")

        time_frames(mover, "At rest", panning=False)
        time_frames(mover, "Panning close up")
        mover.get_by_role("button", name="Show the whole map").click()
        time_frames(mover, "Panning the whole map")
    rig.report_load()


if __name__ == "__main__":
    main()
