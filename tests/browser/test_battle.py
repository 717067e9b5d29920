from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.characters.party import make_character


def press(page, name):
    page.get_by_role("button", name=name).click()


def send(page, typed=(), fold=""):
    """Fill in the open form by its labels, and send it."""
    dialog = page.locator("#battle-dialog")
    if fold:
        dialog.get_by_text(fold, exact=True).click()
    for label, value in dict(typed).items():
        dialog.get_by_label(label, exact=True).fill(str(value))
    page.locator("#battle-go").click()
    expect(dialog).to_be_hidden()


def roll_the_round(desk, guard, horde):
    press(desk, "Roll the round")
    send(desk, {"Guard’s d20": guard, "Horde’s d20": horde}, fold="Real dice")


def test_a_gm_and_a_player_fight_a_battle_to_a_rout(screens, gm, player):
    make_character(player, "Ash", **{"skill.tactics": 2})
    desk, phone = screens.desktop(gm), screens.phone(player, color_scheme="dark")
    for page in (desk, phone):
        page.goto(f"/c/{gm.campaign.public_id}/fights/")
    press(desk, "New battle")
    press(desk, "Add an allied unit")
    desk.get_by_label("Led by").select_option(label="Ash")
    send(desk, {"Name": "Guard", "Training": 3})
    press(desk, "Add an enemy unit")
    send(desk, {"Name": "Horde", "Size": 40, "Morale": 2})
    expect(desk.locator("#army-foes")).to_contain_text("Horde")
    press(desk, "Start the battle")
    phone.get_by_role("link", name="To the battle").tap()
    expect(desk.locator("#clashes")).to_contain_text("62% Guard wins")
    expect(phone.locator("#army-foes")).to_contain_text("Numbers unknown")

    roll_the_round(desk, 11, 10)
    expect(phone.locator("#army-foes")).to_contain_text("Has lost 4 Strength and 1 Morale")
    press(phone, "Rally")
    expect(phone.locator("#battle-dialog")).to_contain_text("42% to succeed")
    assert_accessible(phone)
    send(phone, {"Your 2d6": "4 5"}, fold="Real dice")
    expect(desk.locator("#army-party")).to_contain_text("+2 Ash’s rally")

    roll_the_round(desk, 1, 20)
    expect(phone.locator("#army-party")).to_contain_text("lost by 14")
    desk.locator("#battle-undo").get_by_role("button", name="Undo").click()
    expect(desk.locator("#army-party")).to_contain_text("+2 Ash’s rally")
    # A tie, but for the rally.
    roll_the_round(desk, 7, 10)
    for page in (desk, phone):
        expect(page.locator("#army-foes")).to_contain_text("Routed")
        expect(page.locator("#battle-status")).to_contain_text("The party’s side holds the field.")
        assert_accessible(page)
    expect(desk.get_by_role("img", name="Horde: 40, 36, 34.")).to_be_visible()
    press(desk, "End the battle")
    expect(phone.locator("#battle-status")).to_contain_text("Ended after 2 rounds")
