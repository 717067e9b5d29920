from playwright.sync_api import expect

from tests.browser.playing import OffstageFight, composer, expect_told, pick, press, roll
from tests.browser.screens import assert_accessible
from tests.characters.party import make_character
from tests.combat.conftest import ARMED


def test_a_player_resists_a_trip_shoves_back_and_calls_a_shot(screens, gm, player):
    make_character(player, "Ash", forma=3, **ARMED)
    fight = OffstageFight(gm)
    fight.add_foes("Raider", ARMED | {"anima": 3})
    fight.start("Raider", "Ash")
    for name in ("Raider", "Ash"):
        fight.do(gm, "real_dice", on=name)
    desk, phone = screens.desktop(gm), screens.phone(player)
    for page in (desk, phone):
        page.goto(fight.url("fight"))

    press(desk, "Trip")
    pick(desk, "Ash")
    expect(composer(desk)).to_contain_text("critical, by 3 or more")
    roll(desk, "9")
    expect(phone.locator("#panel")).to_contain_text("Raider tries to trip Ash, and rolls 9.")
    assert_accessible(phone)
    press(phone, "Resist")
    roll(phone, "9")

    press(phone, "Shove")
    expect(composer(phone)).to_contain_text("against their Forma alone")
    roll(phone, "12")
    press(desk, "Let it happen")
    expect_told("Raider is knocked prone", desk, phone)

    desk.locator("#next-turn").click()
    press(phone, "Called Shot")
    pick(phone, "Raider")
    phone.get_by_label("A hit leaves them").fill("Blinded")
    roll(phone, "6 6 4")
    press(desk, "Take the hit")
    expect(phone.locator("#order")).to_contain_text("Blinded")
