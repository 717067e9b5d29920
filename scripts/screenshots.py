"""Make the manual's pictures from the demo: `.venv/bin/python -m scripts.screenshots`."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import ViewportSize, sync_playwright

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def photograph(link: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=ViewportSize(width=1366, height=768), color_scheme="dark")
        page.goto(link)
        page.locator("#panel").get_by_role("button", name="Attack with").click()
        page.locator("#composer").get_by_role("button", name="Raider 1").click()
        page.locator("#choice-go").wait_for()
        page.screenshot(path=IMAGES / "fight.png")


def main() -> None:
    with TemporaryDirectory() as folder:
        serve = ["serve", "--demo", "--port", "0", "--data-dir", folder]
        command = [sys.executable, "-m", "turnkeeper", *serve]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                links = (re.match(r"GM: (\S+)", line) for line in server.stdout or ())
                photograph(next(filter(None, links))[1])
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
