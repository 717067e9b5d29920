from playwright.sync_api import expect

from campaign.accounts.models import User
from tests.browser.playing import introduce
from tests.browser.screens import assert_accessible


def test_from_an_empty_server_to_a_seated_player(screens):
    gm = screens.desktop(timezone_id="Europe/Lisbon", permissions=["clipboard-read"])
    gm.goto("/")
    introduce(gm, "Greta", "Create account")
    gm.get_by_role("link", name="Start a campaign").click()
    gm.get_by_label("Campaign name").fill("The Salt Road")
    gm.get_by_role("button", name="Start the campaign").click()
    gm.get_by_role("button", name="Copy link").click()
    expect(gm.locator("#toasts")).to_contain_text("Copied")
    assert User.objects.get().time_zone == "Europe/Lisbon"

    phone = screens.phone(color_scheme="dark")
    phone.goto(gm.evaluate("navigator.clipboard.readText()"))
    introduce(phone, "Pia", "Join the campaign")
    phone.get_by_role("button", name="Campaign pages").click()
    phone.get_by_role("link", name="Members").click()
    expect(phone.get_by_role("button", name="Leave", exact=True)).to_be_visible()
    assert_accessible(phone)

    gm.get_by_role("button", name="More").click()
    gm.get_by_role("link", name="Members").click()
    gm.get_by_role("button", name="Manage Pia").click()
    gm.get_by_role("button", name="Make a co-GM").click()
    expect(gm.get_by_role("listitem").filter(has_text="Pia")).to_contain_text("Co-GM")
    assert_accessible(gm)


def test_a_chosen_theme_outlasts_a_reload(screens):
    page = screens.phone()
    page.goto("/account/sign-in/")
    page.get_by_role("button", name="Account and theme").click()
    page.get_by_label("Dark").check()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
