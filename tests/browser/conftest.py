"""Chromium against the real ASGI app: `page = screens.desktop(gm); page.goto("/")`."""

import os
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import Screens
from tests.server_thread import serving_in_a_thread

CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

# Only a failing test waits this long, and a busy machine then fails no sound one.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def launch_browser():
    chosen = os.environ.get("TURNKEEPER_CHROMIUM")
    path = next(filter(None, map(shutil.which, [chosen] if chosen else CHROMIUM_NAMES)), None)
    if path is None:
        pytest.skip("Chromium wasn't found. Install it, or set TURNKEEPER_CHROMIUM to its path.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in the tests' thread, where Django would refuse queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield partial(playwright.chromium.launch, executable_path=path, args=[LOOPBACK_ONLY])


@pytest.fixture
def server_url(transactional_db):
    with serving_in_a_thread() as url:
        yield url


@pytest.fixture
def screens(launch_browser, server_url):
    with Screens(launch_browser, server_url) as screens:
        yield screens
