"""From the GM's "next turn" key to the frame that shows it on a player's page, in Chromium.

Run it with `python -m benchmarks.key_press`.
"""

from statistics import median

from playwright.sync_api import Browser

from benchmarks import rig
from benchmarks.fights import running_fight
from tests.browser.screens import DESKTOP, PHONE

PRESSES, WARM_UP, PAUSE_MS = 60, 3, 250
# Each page has a clock of its own, so both read the computer's.
NOTE_PRESSES = "addEventListener('keydown', () => (window.pressedAt = Date.now()), true)"
# A task queued from an animation frame runs once that frame has been laid out and painted.
AWAIT_FRAME = """() => {
    window.shown = new Promise((resolve) => {
        new MutationObserver((_, observer) => {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        }).observe(document.getElementById("fight-status"), {
            subtree: true, childList: true, characterData: true,
        });
    });
}"""


def time_presses(
    browser: Browser, url: str, gms: dict[str, str], players: dict[str, str], on_a_map: bool
) -> list[float]:
    gm, player = (
        rig.open_page(browser, url, gms, DESKTOP),
        rig.open_page(browser, url, players, PHONE),
    )
    if on_a_map:
        player.get_by_text("Ground", exact=True).tap()
    gm.evaluate(NOTE_PRESSES)
    times = []
    for _ in range(WARM_UP + PRESSES):
        player.evaluate(AWAIT_FRAME)
        gm.wait_for_timeout(PAUSE_MS)
        old = gm.locator("#next-turn:not([aria-busy])").get_attribute("hx-post")
        gm.keyboard.press("n")
        times.append(player.evaluate("shown") - gm.evaluate("pressedAt"))
        gm.locator(f'#next-turn:not([hx-post="{old}"])').wait_for()
    gm.close()
    player.close()
    return times[WARM_UP:]


def main() -> None:
    tables = []
    for on_a_map in (False, True):
        fight = running_fight(on_a_map=on_a_map)
        tables.append(
            (fight.path(), rig.signed_in(fight.gm), rig.signed_in(fight.players[0]), on_a_map)
        )
    with rig.server() as server, rig.chromium() as browser:
        for path, gms, players, on_a_map in tables:
            times = time_presses(browser, server.url + path, gms, players, on_a_map)
            ground = "on a map" if on_a_map else "with no map"
            rig.report(
                f"Key press to the player's frame, {ground}: median", median(times), "ms", 58
            )
            rig.report("  95th percentile", rig.percentile(times, 95), "ms", 90)
    rig.report_load()


if __name__ == "__main__":
    main()
