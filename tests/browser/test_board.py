from playwright.sync_api import expect

from tests.browser import board
from tests.browser.playing import OffstageFight, composer, press
from tests.browser.screens import assert_accessible
from tests.characters.party import make_character
from tests.combat.board.kit import lay_map
from tests.combat.conftest import ARMED

FORD = """
    . . . . . . .
     . . . . . 5 .
    . A 1 2 3 . .
     . . . . 4 . .
    . . . . . . R
"""


def test_playing_on_the_map_by_mouse_touch_and_keyboard(screens, gm, player):
    make_character(player, "Ash", **ARMED)
    fight = OffstageFight(gm)
    fight.add_foes("Raider", ARMED)
    fight.start("Ash")
    desk, phone = screens.desktop(gm), screens.phone(player)
    for page in (desk, phone):
        page.goto(fight.url("fight"))
    at = lay_map(fight, FORD)

    board.drag(desk, "Raider", at["5"])
    board.expect_at("Raider", at["5"], desk, phone)

    press(phone, "Move")
    expect(phone.locator("#board-svg")).to_be_visible()
    assert_accessible(phone)
    board.move_to(phone, at["1"])
    board.expect_at("Ash", at["1"], desk, phone)
    expect(phone.locator("#board-svg")).to_be_hidden()

    board.drag(phone, "Ash", at["2"])
    board.expect_at("Ash", at["2"], desk, phone)
    close = phone.locator("#board-svg").get_attribute("viewBox").split()[2]
    board.swipe(phone, [(100, 400), (140, 400)], [(260, 400), (220, 400)])
    assert float(phone.locator("#board-svg").get_attribute("viewBox").split()[2]) > float(close)

    board.drag(desk, "Raider", at["3"])
    board.expect_at("Raider", at["3"], desk, phone)
    board.tap_token(phone, "Raider")
    expect(composer(phone)).to_contain_text("to hit")

    desk.get_by_role("button", name="Ruler").click()
    board.tap_hex(desk, at["a"])
    board.tap_hex(desk, at["r"])
    expect(desk.locator("#board-says")).to_have_text("6 hexes")
    desk.get_by_role("button", name="Ping").click()
    board.tap_hex(desk, at["4"])
    expect(phone.locator("#board-ping[transform]")).to_be_attached()

    desk.keyboard.press("Escape")
    desk.keyboard.press("ArrowLeft")
    desk.keyboard.press("Enter")
    expect(desk.locator("#board-warns")).to_have_text("Provokes Raider.")
    expect(desk.locator("#board-go")).to_have_text("Move anyway")
    assert_accessible(desk)
    desk.keyboard.press("Enter")
    expect(desk.locator(".question")).to_contain_text("Ash")
