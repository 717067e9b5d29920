from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.campaign.nights.kit import url


def test_a_night_from_its_plan_to_its_recap(gm, player, screens):
    laptop, phone = screens.desktop(gm), screens.phone(player)
    for page in (laptop, phone):
        page.goto(url("list", gm))
    laptop.get_by_role("link", name="Schedule", exact=True).click()
    laptop.get_by_label("Weekly").check()
    laptop.get_by_label("Number of nights").fill("2")
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Schedule it").click()

    expect(phone.get_by_role("article")).to_have_count(2)
    phone.get_by_role("button", name="Yes").first.click()
    expect(laptop.get_by_role("article").first).to_contain_text("Pia: yes")
    expect(phone.get_by_role("button", name="Yes", pressed=True)).to_have_count(1)
    assert_accessible(phone)

    laptop.get_by_role("button", name="Start a night now").click()
    expect(phone.get_by_role("article").first).to_contain_text("Under way")
    phone.get_by_role("link", name="Game night", exact=True).first.click()
    laptop.get_by_role("link", name="End the night").click()
    laptop.get_by_text("Long rest", exact=True).click()
    assert_accessible(laptop)
    laptop.get_by_role("button", name="End with a long rest").click()
    laptop.get_by_label("Recap").fill("We found the **ford**.")
    expect(laptop.locator("#recap-preview strong")).to_have_text("ford")
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Publish").click()
    expect(phone.locator(".prose")).to_have_text("We found the ford.")
    assert_accessible(phone)
    assert gm.campaign.job_set.get().rest_key == "long"
