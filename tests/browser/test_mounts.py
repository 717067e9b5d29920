from playwright.sync_api import expect

from tests.browser.playing import (
    OffstageFight,
    composer,
    confirm,
    expect_told,
    inspect,
    pick,
    press,
    roll,
)
from tests.browser.screens import assert_accessible
from tests.characters.party import make_character
from tests.combat.conftest import ARMED


def test_a_player_charges_on_a_flying_mount_and_falls_with_it(screens, gm, player):
    make_character(player, "Ash", forma=3, weapon="Lance")
    fight = OffstageFight(gm)
    fight.add_foes("Raider", ARMED, gap=1)
    fight.start("Ash", "Raider")
    fight.do(gm, "settings", on="Raider", values={"habit": "take"})
    desk, phone = screens.desktop(gm), screens.phone(player)
    for page in (desk, phone):
        page.goto(fight.url("fight"))

    inspect(desk, "Ash", "Give a mount")
    expect(phone.locator("#order")).to_contain_text("Rides Ash’s mount")
    press(phone, "Move closer")
    pick(phone, "Raider")
    expect_told("Ash closes on Raider", phone)
    press(phone, "Attack with lance")
    pick(phone, "Raider")
    expect(composer(phone).get_by_label("Charge")).to_be_checked()
    # Or it would lie half under the Roll button, which axe takes for a target that is too small.
    phone.locator("#choice-real").evaluate("fold => fold.scrollIntoView()")
    assert_accessible(phone)
    roll(phone, "11")
    expect_told("Ash charges.", desk, phone)

    fight.do(gm, "numbers", on="Ash’s mount", values={"can_fly": "on"})
    press(phone, "Change altitude")
    composer(phone).get_by_label("Altitude", exact=True).fill("4")
    confirm(phone)
    expect(desk.locator("#order")).to_contain_text("Altitude 4")
    fight.do(gm, "harm", on="Ash’s mount", values={"amount": 5})
    expect_told("Ash takes 2 Wounds from the fall.", desk, phone)
