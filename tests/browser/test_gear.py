from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.characters.party import make_character


def test_gear_goes_from_the_catalogue_to_a_sheet_and_on_to_the_stash(screens, gm, player):
    ash = make_character(player, weapon="Long sword", armor="Chain")
    stash = screens.desktop(gm)
    stash.goto(ash.get_absolute_url())
    stash.get_by_role("link", name="Stash").click()
    stash.get_by_role("button", name="New item").click()
    stash.get_by_label("Name", exact=True).fill("Salt block")
    stash.get_by_label("Load", exact=True).fill("1")
    stash.get_by_role("button", name="Save", exact=True).click()
    expect(stash.get_by_role("form", name="Salt block")).to_be_visible()

    phone = screens.phone(player)
    phone.goto(ash.get_absolute_url())
    gear = phone.locator("#sheet-gear")
    gear.get_by_role("button", name="Add gear").click()
    salt = phone.get_by_role("form", name="Salt block")
    salt.get_by_role("button", name="Add").click()
    expect(salt).to_contain_text("Load 4.5 of 5")
    phone.get_by_role("button", name="Done").click()
    gear.get_by_label("Salt block +1").click()
    expect(gear).to_contain_text("Overloaded: −1 die")

    gear.get_by_role("button", name="Salt block", exact=True).click()
    phone.get_by_label("How many change hands").fill("1")
    assert_accessible(phone)
    phone.get_by_role("button", name="Give", exact=True).click()
    expect(gear).not_to_contain_text("Overloaded")
    expect(stash.locator("#stash")).to_contain_text("Salt block")
    assert_accessible(stash)


def test_adding_too_much_shows_the_penalty_as_the_load_bar_does(screens, player):
    page = screens.phone(player)
    page.goto(make_character(player).get_absolute_url())
    page.get_by_role("button", name="Add gear").click()
    page.get_by_role("searchbox").fill("ration")
    rations = page.get_by_role("form", name="ration").first
    rations.get_by_label("How many").fill("300")
    rations.get_by_role("button", name="Add").click()
    on_the_bar = page.locator("#sheet-gear").get_by_text("Overloaded")
    colour = on_the_bar.evaluate("(chip) => getComputedStyle(chip).color")
    expect(rations.get_by_text("Overloaded")).to_have_css("color", colour)
    assert_accessible(page)
