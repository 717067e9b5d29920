from playwright.sync_api import expect

from tests.browser.playing import OffstageFight
from tests.browser.screens import assert_accessible
from tests.characters.party import make_character
from tests.combat.prep.kit import carried


def test_a_fight_is_prepared_reinforced_looted_and_run_again(screens, gm, player):
    ash = make_character(player, "Ash")
    fight = OffstageFight(gm)
    fight.add_foes("Raider x3")
    page = screens.desktop(gm)
    page.goto(fight.url("fight"))
    page.get_by_role("link", name="Notes, loot, reinforcements").click()
    page.get_by_role("textbox", name="Notes").fill("They can be **bribed**.")
    page.get_by_label("Raider 3").check()
    expect(page.locator(".prose strong")).to_have_text("bribed")
    page.get_by_role("button", name="Hold back").click()
    expect(page.get_by_role("button", name="Put back")).to_be_visible()
    page.get_by_label("Item", exact=True).fill("Opal")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#plan-loot")).to_contain_text("Opal")
    assert_accessible(page)

    page.get_by_role("link", name="To the fight").click()
    fight.start("Ash")
    phone = screens.phone(player)
    phone.goto(fight.url("fight"))
    page.get_by_role("button", name="Bring in").click()
    expect(phone.locator("#order")).to_contain_text("Raider 3")
    page.get_by_role("button", name="Notes").click()
    expect(page.locator("#composer")).to_contain_text("They can be bribed.")
    page.keyboard.press("Escape")

    fight.do(gm, "end")
    page.get_by_role("button", name="Let players take it").click()
    expect(phone.get_by_role("form", name="Opal")).to_be_visible()
    for screen in (page, phone):
        assert_accessible(screen)
    phone.get_by_role("button", name="Take").tap()
    expect(page.locator("#aftermath")).to_contain_text("Nothing is left")
    assert carried(ash, "Opal") == 1
    page.get_by_role("button", name="Run it again").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The Ford (again)")
