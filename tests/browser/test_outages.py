"""What commands.js does while the server can't save, on the sample app's page."""

import errno
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from tests.browser.test_live import visit
from tests.sample.steps import add_pawn, page_of

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls("tests.sample.site")]


def test_commands_wait_out_a_full_disk_and_then_go_in_order(screens, gm, monkeypatch):
    handler = "turnkeeper.outages.server_error"
    monkeypatch.setattr("tests.sample.site.handler500", handler, raising=False)
    screens.expect_problem("503")
    page = visit(screens.desktop(gm), page_of(add_pawn(gm)))
    sent = []
    page.on("request", lambda request: request.post_data and sent.append(request.post_data))
    full = OSError(errno.ENOSPC, "No space left on device")
    with patch("campaign.chronicle.changes.Change._finish", side_effect=full):
        page.get_by_role("button", name="Strike").click()
        page.get_by_label("Amount").fill("3")
        page.get_by_label("Amount").press("Enter")
        expect(page.locator("#strike [data-refusal]")).to_contain_text("disk is full")
        expect(page.get_by_label("Amount")).to_have_value("3")
        page.keyboard.press("Escape")
        page.locator("#jab").click()
        assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    expect(page.locator("#harm")).to_have_text("4")
    expect(page.locator("#strike [data-refusal]")).to_be_empty()
    assert sent.index("amount=1") == len(sent) - 1
    page.wait_for_selector("#jab:not([aria-busy])")
    assert page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def test_the_warning_goes_once_the_command_gets_through(screens, gm):
    screens.expect_problem("502")
    page = visit(screens.desktop(gm), page_of(add_pawn(gm)))
    page.route("**/hit/", lambda route: route.fulfill(status=502))
    page.locator("#jab").click()
    expect(page.locator("#toasts")).to_contain_text("hasn't reached the server")
    page.unroute("**/hit/")
    page.wait_for_selector("#jab:not([aria-busy])")
    assert "hasn't reached" not in page.locator("#toasts").inner_text()
