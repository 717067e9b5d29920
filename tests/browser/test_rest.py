from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.characters.recovery.camping import traveller


def test_a_player_asks_and_the_gm_waives_approves_and_undoes(screens, campaign, gm, player):
    mara = traveller(player, "Mara", food=1, wounds=3, fractures=2, scars=1)
    desk, phone = screens.desktop(gm), screens.phone(player)
    desk.goto(f"{campaign.get_absolute_url()}camp/")
    phone.goto(mara.get_absolute_url())
    phone.get_by_role("link", name="Ask for a rest").click()
    phone.get_by_role("radio", name="Long rest").check()
    phone.get_by_role("button", name="Ask for a long rest").click()
    expect(phone.get_by_role("button", name="Withdraw")).to_be_visible()

    desk.get_by_role("link", name="Review").click()
    expect(desk.locator("#planner")).to_contain_text("Mara lacks water.")
    desk.get_by_role("radio", name="Waive it").check()
    expect(desk.locator(".mending")).to_contain_text("3 → 0")
    assert_accessible(desk)
    desk.get_by_role("button", name="Approve a long rest").dblclick()
    expect(phone.locator("#last-rest")).to_contain_text("Wounds 3 → 0, Fractures 2 → 1")
    expect(phone.locator("#world-time")).to_contain_text("Day 1, 16:00")
    assert_accessible(phone)

    desk.get_by_role("button", name="Undo this rest").click()
    expect(phone.locator("#world-time")).to_contain_text("Day 1, 08:00")
    expect(desk.locator(".mending")).to_contain_text("Wounds 3")
