"""Make the manual's pictures from the demo: `.venv/bin/python -m scripts.screenshots`."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

IMAGES = Path(__file__).parent.parent / "docs" / "images"
LAPTOP = ViewportSize(width=1366, height=768)
PHONE = ViewportSize(width=360, height=740)
GAP = 24
PATIENCE_MS = 300_000


@contextmanager
def demo_links() -> Iterator[list[str]]:
    """The GM's and the player's link into a demo that runs until the block ends."""
    with TemporaryDirectory() as folder:
        serve = ["serve", "--demo", "--port", "0", "--data-dir", folder]
        command = [sys.executable, "-m", "turnkeeper", *serve]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                lines = (re.match(r"(?:GM|Player): (\S+)", line) for line in server.stdout or ())
                yield [line[1] for line in islice(filter(None, lines), 2)]
            finally:
                server.terminate()


def open_link(browser: Browser, link: str, size: ViewportSize) -> Page:
    page = browser.new_page(viewport=size, color_scheme="dark", reduced_motion="reduce")
    page.goto(link)
    return page


def shot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def save(name: str, *shots: Image.Image) -> None:
    """Side by side, and in 256 colours to keep the file small."""
    width, height = shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "gray")
    for place, one in enumerate(shots):
        picture.paste(one, (place * (width + GAP), 0))
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        IMAGES / f"{name}.png", optimize=True
    )


def aim(gm: Page, target: str) -> None:
    gm.locator("#panel").get_by_role("button", name="Attack with").first.click()
    gm.locator("#composer").get_by_role("button", name=target).first.click()
    gm.locator("#choice-go").wait_for()


def photograph_the_fight(gm: Page) -> None:
    aim(gm, "Raider 1")
    save("fight", shot(gm))
    gm.reload()


def photograph_the_phone(gm: Page, phone: Page) -> None:
    """Raider 1 hits the player's character in round 2, when she has a reaction again."""
    status = gm.locator("#fight-status")
    while "Raider 1" not in (turn := status.inner_text()):
        gm.locator("#next-turn").click()
        expect(status).not_to_have_text(turn, use_inner_text=True, timeout=PATIENCE_MS)
    aim(gm, "Mara Voss")
    gm.locator("#choice-real summary").click()
    gm.locator("#choice-faces").fill("5 4 4 4")
    gm.locator("#choice-go").click()
    phone.locator("#panel").get_by_role("button", name="Dodge").first.wait_for()
    question = shot(phone)
    tabs = phone.locator(".fight-tabs")
    tabs.get_by_text("Ground").click()
    ground = shot(phone)
    tabs.get_by_text("Sheet").click()
    phone.get_by_role("heading", name="Mara Voss").first.wait_for()
    save("phone", question, ground, shot(phone))


def photograph_the_home(gm: Page) -> None:
    gm.get_by_role("link", name="The Salt Road").first.click()
    gm.get_by_role("heading", name="The Salt Road").wait_for()
    save("home", shot(gm))


def photograph_the_forecast(gm: Page) -> None:
    gm.get_by_role("link", name="Fights", exact=True).first.click()
    camp = gm.get_by_role("listitem").filter(has_text="The Raiders’ Camp")
    camp.get_by_role("link", name="Forecast").click()
    gm.get_by_role("button", name="Run the forecast").click()
    gm.get_by_role("button", name="Show the players").wait_for(timeout=PATIENCE_MS)
    save("forecast", shot(gm))


def main() -> None:
    with demo_links() as (gm_link, player_link), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        gm = open_link(browser, gm_link, LAPTOP)
        photograph_the_fight(gm)
        photograph_the_phone(gm, open_link(browser, player_link, PHONE))
        photograph_the_home(gm)
        photograph_the_forecast(gm)


if __name__ == "__main__":
    main()
