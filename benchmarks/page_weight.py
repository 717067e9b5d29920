"""The compressed JS and CSS of each kind of page that the demo's GM can reach by links.

Run it with `python -m benchmarks.page_weight`.
"""

import re
from html import unescape
from urllib.parse import urlsplit

from django.urls import resolve
from playwright.sync_api import Page

from benchmarks import rig

SHOWN, LATE_SCRIPTS_MS = 5, 500
LINK = re.compile(r'(?:href|hx-get)="(/c/[^"#]*)')
BYTES = """performance.getEntriesByType("resource")
    .filter(({ name }) => /[.](js|css)$/.test(name))
    .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)"""


def pages_from(page: Page, origin: str) -> dict[str, str]:
    """The first address found for each view that gives a whole page, looking in dialogs too."""
    paths, tried, pages = [urlsplit(page.url).path], set(), {}
    for path in paths:
        view = resolve(urlsplit(path).path).view_name
        if view not in tried:
            tried.add(view)
            response = page.request.get(origin + path)
            if response.ok and response.headers["content-type"].startswith("text/html"):
                paths += map(unescape, LINK.findall(response.text()))
                if "</html>" in response.text():
                    pages[view] = origin + path
    return pages


def main() -> None:
    weights = {}
    with rig.server("--demo") as server, rig.chromium() as browser:
        page = browser.new_page()
        page.goto(server.link("GM"))
        for view, url in pages_from(page, server.url).items():
            page.goto(url)
            page.wait_for_timeout(LATE_SCRIPTS_MS)
            weights[view] = page.evaluate(BYTES)
    print(f"The heaviest of {len(weights)} kinds of page")
    for view in sorted(weights, key=lambda view: -weights[view])[:SHOWN]:
        rig.report(f"  {view}", weights[view] / 1000, "KB", 50)


if __name__ == "__main__":
    main()
