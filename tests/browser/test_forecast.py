from playwright.sync_api import expect

from tests.browser.playing import OffstageFight
from tests.browser.screens import assert_accessible
from tests.characters.party import make_character
from tests.combat.kit import accepted


def test_a_gm_forecasts_a_fight_compares_a_what_if_and_shows_the_verdict(screens, gm, player):
    make_character(player, "Ash", forma=4, weapon="Great weapon")
    fight = OffstageFight(gm)
    accepted(fight.add_foes("Rat", {"forma": 1}))
    desk, phone = screens.desktop(gm), screens.phone(player)
    phone.goto(gm.campaign.get_absolute_url())
    desk.goto(fight.url("fight"))
    desk.get_by_role("link", name="Forecast it").click()
    desk.get_by_role("button", name="Run the forecast").click()
    desk.get_by_role("button", name="Show the players").click(timeout=90_000)
    expect(desk.locator("#run-cards")).to_contain_text("1000 fights")
    expect(phone.locator("#verdict")).to_contain_text("The party should win.")

    desk.get_by_label("Add a foe").select_option(label="Rat")
    desk.get_by_label("How many").fill("10")
    desk.get_by_role("button", name="Run the what-if").click()
    wins = desk.get_by_role("row", name="The party wins")
    expect(wins).to_contain_text("points")
    desk.get_by_role("button", name="Cancel").click()
    expect(desk.locator("#run-cards")).to_contain_text("Cancelled.")
    assert fight.names == ["Ash", "Rat"]
    assert_accessible(desk)

    accepted(fight.add_foes("Wolf"))
    expect(desk.locator("#stale")).to_be_visible()
    desk.get_by_role("button", name="Take it down").click()
    expect(phone.locator("#verdict")).to_be_empty()
