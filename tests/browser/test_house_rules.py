from dataclasses import replace

from playwright.sync_api import expect

from rulesets.games import GAMES
from tests.browser.screens import assert_accessible, warns_on_leaving
from tests.campaign.test_house_rules import WithOmens


def write(box, text):
    box.fill(text)
    box.blur()


def test_two_gms_write_one_text_while_a_player_reads(screens, gm, co_gm, player, monkeypatch):
    campaign = gm.campaign
    monkeypatch.setitem(GAMES, campaign.game, replace(campaign.rules, house_rules=WithOmens))
    desk, rival, phone = screens.desktop(gm), screens.desktop(co_gm), screens.phone(player)
    for page in (desk, rival, phone):
        page.goto(f"/c/{campaign.public_id}/house-rules/")
    read = phone.locator("#setting-omens")

    rival.get_by_label("Omens").fill("Dust")
    assert warns_on_leaving(rival)
    write(desk.get_by_label("Omens"), "Crows\nSalt rain")
    expect(read).to_contain_text("Crows Salt rain")
    expect(rival.locator("#setting-omens")).to_contain_text("Changed")
    rival.get_by_label("Omens").blur()
    expect(rival.locator("#setting-omens [data-refusal]")).to_contain_text("Crows Salt rain")
    rival.get_by_role("button", name="Save my version").click()
    expect(desk.get_by_label("Omens")).to_have_value("Dust")
    for page in (desk, phone):
        assert_accessible(page)

    desk.get_by_role("button", name="Back to the default").click()
    expect(read).to_contain_text("Nothing is written yet.")
    expect(desk.get_by_label("Omens")).to_have_value("")
