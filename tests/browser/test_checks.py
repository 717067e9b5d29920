from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.browser.test_sheet import open_sheet
from tests.characters.party import make_character


def test_a_player_adds_a_potential_and_casts_it_with_reach(screens, player):
    page = open_sheet(screens.phone(player), make_character(player))
    page.get_by_text("Add a Potential").click()
    page.locator("#new-potentials-name").fill("Ember Step")
    page.get_by_role("button", name="Add Potential").click()
    page.get_by_role("button", name="Roll Ember Step").click()
    dialog = page.get_by_role("dialog", name="Roll a check")
    expect(dialog).to_contain_text("42% to succeed")
    dialog.get_by_label("TN").fill("7")
    expect(dialog).to_contain_text("58% to succeed")
    dialog.get_by_role("group", name="Reach dice").get_by_label("1").check()
    expect(dialog).to_contain_text("91% to succeed")
    assert_accessible(page)
    dialog.get_by_text("Real dice").click()
    dialog.get_by_label("Your 3d6").fill("6 5 1")
    dialog.get_by_role("button", name="Roll 3d6").click()
    expect(dialog).to_contain_text("12 against TN 7, a success with 1 extra success")
    dialog.get_by_role("button", name="Done").click()
    expect(page.get_by_role("group", name="Scars")).to_contain_text("1 of 7")


def test_the_gm_harms_the_party_and_calls_for_a_check(screens, campaign, gm, player, other_player):
    ash, _ = make_character(player), make_character(other_player, "Bram")
    phone = open_sheet(screens.phone(player), ash)
    board = screens.desktop(gm)
    board.goto(f"{campaign.get_absolute_url()}characters/")
    board.get_by_label("Everyone").check()
    board.get_by_role("button", name="Harm or heal").click()
    board.get_by_role("button", name="Harm", exact=True).click()
    expect(board.get_by_role("img", name="1 of 7 Wounds")).to_have_count(2)

    board.get_by_role("button", name="Call for a check").click()
    board.get_by_label("Check", exact=True).select_option(label="Stealth")
    board.get_by_label("TN").fill("2")
    board.get_by_role("button", name="Ask them to roll").click()
    phone.get_by_role("button", name="Roll for Ash").click()
    phone.get_by_role("button", name="Roll 2d6").click()
    expect(board.locator("#calls .chip")).to_contain_text("success")
    expect(phone.locator("#calls")).to_be_empty()
    assert_accessible(board)
    board.get_by_role("button", name="Withdraw").click()
    expect(board.locator("#calls")).to_be_empty()
