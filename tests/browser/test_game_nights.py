from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.campaign.nights.kit import url


def test_a_series_is_planned_through_an_outage_and_answered(gm, player, screens):
    screens.expect_problem("ERR_INTERNET")
    laptop, phone = screens.desktop(gm), screens.phone(player)
    for page in (laptop, phone):
        page.goto(url("list", gm))
    laptop.get_by_role("link", name="Schedule", exact=True).click()
    laptop.get_by_label("Weekly").check()
    laptop.get_by_label("Number of nights").fill("2")
    assert_accessible(laptop)
    laptop.context.set_offline(True)
    expect(laptop.get_by_text("Offline.")).to_be_visible()
    laptop.get_by_role("button", name="Schedule it").click()
    expect(laptop.locator("#toasts")).to_contain_text("wasn’t sent")
    laptop.context.set_offline(False)
    laptop.get_by_role("button", name="Schedule it").click()

    expect(phone.get_by_role("article")).to_have_count(2)
    phone.get_by_role("button", name="Yes").first.click()
    expect(laptop.get_by_role("article").first).to_contain_text("Pia: yes")
    expect(phone.get_by_role("button", name="Yes", pressed=True)).to_have_count(1)
    assert_accessible(phone)
