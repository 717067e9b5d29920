from playwright.sync_api import expect

from tests.browser.playing import confirm, expect_told, expect_turn, press
from tests.browser.screens import assert_accessible
from tests.salt_road import salt_road


def test_a_player_finds_ready_and_sets_it_off_in_another_turn(screens):
    fight = salt_road()
    mara = fight.campaign.character_set.get(name="Mara Voss").runner
    gm, phone = screens.desktop(fight.campaign.members.get(role="gm")), screens.phone(mara)
    for page in (gm, phone):
        page.goto(fight.get_absolute_url())
    shown = phone.locator("#panel .option:visible")

    phone.get_by_text("More actions").tap()
    phone.get_by_label("Find an action").fill("name a TRIGGER")
    expect(shown).to_have_count(1)
    gm.get_by_role("button", name="More tools").click()
    assert_accessible(gm)
    gm.get_by_role("button", name="Enter a confined space").click()
    expect(gm.locator("#tool-menu")).to_be_hidden()
    gm.get_by_role("button", name="One more of Mara Voss’s Wounds").click()
    expect_told("into a confined space", phone)
    expect(phone.locator("#latest")).to_contain_text("Mara Voss takes 1 Wound")
    expect(phone.get_by_label("Find an action")).to_have_value("name a TRIGGER")
    expect(shown).to_have_count(1)
    assert_accessible(phone)

    shown.click()
    phone.get_by_label("When", exact=True).fill("anyone moves")
    confirm(phone)
    expect(phone.get_by_label("Find an action")).to_have_value("")
    expect(phone.locator("#panel .fighter").first).to_contain_text("Readied")
    phone.locator("#end-turn").click()

    press(phone, "Take Mara Voss’s readied action")
    expect_turn("Mara Voss", gm)
    press(phone, "Help Major")
    phone.locator("#composer .option").first.click()
    expect_told("Mara Voss helps", gm)
    expect_told("turn goes on", gm)
