"""Before a fight and after it: notes, scores and loot."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import OffstageFight
from tests.browser.screens import assert_accessible, warns_on_leaving
from tests.characters.party import make_character
from tests.combat.kit import accepted
from tests.combat.prep.kit import carried, send, url

IS_CUT_SHORT = """(select) => {
    const { width } = select.getBoundingClientRect();
    select.style.cssText = "flex: none; width: max-content";
    const wanted = select.getBoundingClientRect().width;
    select.style.cssText = "";
    return width < wanted;
}"""


@pytest.fixture
def wren(player):
    return make_character(player, "Wren Ashdown-Vale")


@pytest.fixture
def fight(gm, wren):
    fight = OffstageFight(gm)
    fight.add_foes("Raider")
    return fight


def test_notes_are_not_lost_with_the_cursor_still_in_them(screens, gm, fight):
    page = screens.desktop(gm)
    page.goto(url(fight, "page"))
    notes = page.get_by_role("textbox", name="Notes")
    notes.click()
    page.keyboard.type("They can be bribed.")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")
    expect(notes).to_have_value("They can be bribed.")
    notes.blur()
    expect(page.locator(".prose")).to_have_text("They can be bribed.")
    assert not warns_on_leaving(page)


def test_a_player_reads_the_scores_and_takes_a_stack(screens, gm, player, wren, fight):
    accepted(send(fight, "add_loot", name="Coins", quantity=25))
    fight.start(wren.name, "Raider")
    fight.do(gm, "harm", on="Raider", values={"amount": 99})
    fight.do(gm, "end")
    accepted(send(fight, "lay_out"))
    desk, phone = screens.desktop(gm), screens.phone(player)
    for page, dealt in ((desk, "Dealt"), (phone, "Share dealt")):
        page.goto(fight.url("fight"))
        expect(page.locator(".scores thead th:nth-child(2)")).to_have_text([dealt, "Dealt"])
        expect(page.get_by_label("How many")).to_have_value("25")
        assert not page.get_by_label("To", exact=True).evaluate(IS_CUT_SHORT)
        assert_accessible(page)
    expect(phone.locator("#aftermath")).to_contain_text("A bar or a percentage is a share")

    phone.get_by_label("How many").fill("5")
    phone.get_by_role("button", name="Take").click()
    for page in (desk, phone):
        expect(page.get_by_label("How many")).to_have_value("20")
    phone.get_by_role("button", name="Take").click()
    expect(phone.get_by_text("There is nothing to hand out.")).to_be_visible()
    assert carried(wren, "Coins") == 25
