"""What a browser downloads from the real `turnkeeper serve`, with an empty cache."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import Screens
from tests.serving import serving

BUDGET = 50_000
# Below this, a file is sent as it is if gzip would hardly shrink it.
WORTH_COMPRESSING = 500


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("demo"), "--demo") as served:
        yield served


def assert_light(page, address):
    """Open a page; its JS and CSS, imports included, must be small, compressed and cached."""
    assets = []
    page.on("response", lambda response: assets.append(response))
    assert page.goto(address).ok
    # The board's scripts load after the page does.
    expect(page.locator("#board:not([data-ready]) .piece")).to_have_count(0)
    assets = [each for each in assets if each.request.resource_type in ("script", "stylesheet")]
    assert {asset.request.resource_type for asset in assets} == {"script", "stylesheet"}
    sizes = {asset.url: int(asset.headers["content-length"]) for asset in assets}
    for asset in assets:
        assert "immutable" in asset.headers["cache-control"], asset.url
        if sizes[asset.url] > WORTH_COMPRESSING:
            assert asset.headers.get("content-encoding") in ("gzip", "zstd"), asset.url
    assert sum(sizes.values()) <= BUDGET, sizes


@pytest.mark.parametrize("seat", ["GM", "Player"])
def test_the_demo_links_land_in_a_fight_that_is_light(launch_browser, demo, seat):
    with Screens(launch_browser, demo.url) as screens:
        page = screens.desktop()
        assert_light(page, demo.link(seat))
        expect(page.locator("#fight-status")).to_contain_text("Mara Voss’s turn")
        assert ("Reed stalker" in page.content()) == (seat == "GM")


def test_the_other_heavy_pages_are_light_too(launch_browser, demo):
    with Screens(launch_browser, demo.url) as screens:
        page = screens.desktop()
        page.goto(demo.link("GM"))
        page.locator("#map-control").click()
        editor = page.get_by_role("link", name="Paint").get_attribute("href")
        home = page.get_by_role("link", name="Home").get_attribute("href")
        page.goto(f"{home}characters/")
        sheet = page.get_by_role("link", name="Mara Voss").first.get_attribute("href")
        for address in (editor, home, sheet):
            assert_light(screens.desktop(storage_state=page.context.storage_state()), address)
