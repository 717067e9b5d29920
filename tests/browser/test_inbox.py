from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.campaign.inbox.test_inbox import send


def test_the_bell_counts_live_and_the_inbox_clears_it_in_every_tab(screens, gm, player):
    phone, desktop = screens.phone(player), screens.desktop(player)
    for page in (phone, desktop):
        page.goto(player.campaign.get_absolute_url())
    send(gm, [player], "A long rest is due.", "Drift has risen.")
    expect(desktop.locator("#unread")).to_have_text("2 unread")
    assert_accessible(desktop)
    phone.get_by_role("link", name="Inbox 2 unread").click()
    expect(phone.locator(".entry").first).to_contain_text("Drift has risen.")
    assert_accessible(phone)
    expect(desktop.locator("#unread")).to_be_empty()
