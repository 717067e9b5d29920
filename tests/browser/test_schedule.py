from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.characters.party import make_character


def open_camp(page, member, tab):
    page.goto(member.campaign.get_absolute_url())
    if page.viewport_size["width"] < 1000:
        page.get_by_role("button", name="Campaign pages").click()
    page.get_by_role("link", name="Camp", exact=True).click()
    page.get_by_role("navigation", name="Camp", exact=True).get_by_role("link", name=tab).click()
    return page


def test_the_gm_books_drift_and_schedules_more_while_a_player_watches(screens, gm, player):
    make_character(player)
    desk = open_camp(screens.desktop(gm), gm, "Drift")
    phone = open_camp(screens.phone(player, timezone_id="Asia/Tokyo"), player, "Drift")
    desk.get_by_label("At", exact=True).fill("2")
    desk.get_by_label("Name", exact=True).fill("Unmoored")
    desk.get_by_role("button", name="Add threshold").click()
    desk.get_by_role("checkbox", name="Ash").check()
    desk.get_by_label("Reason").fill("The mist")
    desk.get_by_role("button", name="Book it").click()
    expect(phone.get_by_role("img", name="Now: Ash 1.")).to_contain_text("Unmoored")
    assert_accessible(phone)

    desk.get_by_role("link", name="Add a rule").click()
    expect(desk.get_by_label("World day")).to_be_hidden()
    desk.get_by_label("Reason").fill("The long road")
    tomorrow = desk.get_by_label("Date").input_value()
    desk.get_by_label("Date").fill("2001-01-01")
    desk.get_by_role("button", name="Put it on the schedule").click()
    expect(desk.locator("#id_date_error")).to_contain_text("in the past")
    assert_accessible(desk)
    desk.get_by_label("Date").fill(tomorrow)
    desk.get_by_role("button", name="Put it on the schedule").click()
    expect(phone.locator(".job time")).to_contain_text("3:00")

    desk.get_by_role("button", name="Run now").click()
    expect(phone.get_by_role("link", name="Ash 2 Unmoored")).to_be_visible()
    desk.locator("#what-ran").get_by_role("button", name="Undo").click()
    expect(phone.get_by_role("img", name="Now: Ash 1.")).to_be_visible()
    desk.get_by_role("button", name="Cancel").click()
    expect(phone.locator(".job")).to_have_count(0)
    desk.locator("#schedule-due").get_by_role("button", name="Undo").click()
    expect(phone.locator(".job")).to_have_count(1)
