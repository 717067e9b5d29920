"""What a browser downloads from the real `turnkeeper serve`, with an empty cache."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import Screens
from tests.serving import serving, sign_in_a_gm

BUDGET = 50_000
# Below this, a file is sent as it is if gzip would hardly shrink it.
WORTH_COMPRESSING = 500

PAGES = ["/", "{campaign}", "{campaign}chronicle/"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("weight")
    with serving(folder) as served:
        yield served.url, *sign_in_a_gm(folder)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("demo"), "--demo") as served:
        yield served


def assert_light(page, address):
    """Open a page; its JS and CSS, imports included, must be small, compressed and cached."""
    assets = []
    page.on("response", lambda response: assets.append(response))
    assert page.goto(address).ok
    assets = [each for each in assets if each.request.resource_type in ("script", "stylesheet")]
    assert {asset.request.resource_type for asset in assets} == {"script", "stylesheet"}
    sizes = {asset.url: int(asset.headers["content-length"]) for asset in assets}
    for asset in assets:
        assert "immutable" in asset.headers["cache-control"], asset.url
        if sizes[asset.url] > WORTH_COMPRESSING:
            assert asset.headers.get("content-encoding") in ("gzip", "zstd"), asset.url
    assert sum(sizes.values()) <= BUDGET, sizes


@pytest.mark.parametrize("seat", ["GM", "Player"])
def test_the_demo_links_land_in_a_fight_that_is_as_light(browser, demo, seat):
    with Screens(browser, demo.url) as screens:
        page = screens.desktop()
        assert_light(page, demo.link(seat))
        expect(page.locator("#fight-status")).to_contain_text("Mara Voss’s turn")
        assert ("Reed stalker" in page.content()) == (seat == "GM")


@pytest.mark.parametrize("path", PAGES)
def test_scripts_and_styles_are_small_compressed_and_cached(browser, site, path):
    url, campaign, headers = site
    with Screens(browser, url) as screens:
        page = screens.desktop()
        name, _, value = headers["Cookie"].partition("=")
        page.context.add_cookies([{"name": name, "value": value, "url": url}])
        assert_light(page, path.format(campaign=campaign))
