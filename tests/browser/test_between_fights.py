"""One record from a fight to the sheet, back into the fight, and through a scheduled rest."""

from datetime import timedelta

import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.playing import OffstageFight, composer, pick, press, roll
from tests.characters.party import make_character
from tests.characters.recovery.camping import harm, stock_stash, supplies, traveller
from turnkeeper.schedule_thread import running_the_schedule


def test_harm_wear_and_load_follow_a_character_until_a_scheduled_rest(
    screens, campaign, gm, player, other_player
):
    arms = {"weapon": "Long sword", "armor": "Leather", "shield": "Medium shield"}
    mara = make_character(player, "Mara", forma=3, **arms)
    tam = traveller(other_player, "Tam", food=1, water=1, wounds=2)
    stock_stash(gm, food=2, water=2)
    fight = OffstageFight(gm)
    fight.add_foes("Raider", {"forma": 3, "weapon": "Long sword"})
    fight.start("Raider", "Mara")
    fight.do(gm, "attack:long-sword", "Mara", faces="15")

    phone = screens.phone(player)
    phone.goto(fight.url("fight"))
    phone.get_by_role("button", name="Parry: options").click()
    roll(phone, "8")
    phone.get_by_role("link", name="Sheet").click()
    expect(phone.locator("#sheet-harm")).to_contain_text("1 of 8")
    gear = phone.locator("#sheet-gear")
    expect(gear.get_by_role("listitem").filter(has_text="Medium shield")).to_contain_text("Wear 1")

    gear.get_by_role("button", name="Add gear").click()
    phone.get_by_role("searchbox").fill("chest")
    phone.get_by_role("form", name="Chest").get_by_role("button", name="Add").click()
    phone.get_by_role("button", name="Done").click()
    gear.get_by_role("button", name="Add gear").wait_for()
    expect(gear).to_contain_text("Overloaded: −2 dice")
    fight.do(gm, "end_turn")
    phone.get_by_role("link", name="Fight", exact=True).click()
    press(phone, "Attack with long sword")
    pick(phone, "Raider")
    expect(composer(phone).locator(".sum div", has_text="Overloaded")).to_contain_text("−2")
    expect(phone.locator("#choice-go")).to_contain_text("Roll 1d6")
    fight.do(gm, "end")
    phone.goto(mara.get_absolute_url())

    desk = screens.desktop(gm)
    desk.goto(campaign.get_absolute_url())
    desk.get_by_role("link", name="Camp", exact=True).click()
    desk.get_by_role("navigation", name="Camp", exact=True).get_by_text("Schedule").click()
    desk.get_by_role("link", name="Schedule a rest").click()
    desk.get_by_role("radio", name="Long rest").check()
    desk.get_by_role("button", name="Put it on the schedule").click()
    expect(desk.locator(".job")).to_contain_text("Long rest")

    with time_machine.travel(timezone.now() + timedelta(days=2)), running_the_schedule():
        expect(phone.locator("#sheet-harm")).to_contain_text("0 of 8")
    assert harm(mara) == harm(tam) == [0, 0, 0]
    assert (supplies(tam), supplies(campaign)) == ([0, 0], [1, 1])
