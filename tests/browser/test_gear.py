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
