"""A GM and two players, each in a browser of their own, from sign-up to the end of a fight."""

import re

from playwright.sync_api import expect

from tests.browser.playing import (
    composer,
    confirm,
    expect_told,
    expect_turn,
    inspect,
    introduce,
    pick,
    press,
    roll,
)
from tests.browser.screens import assert_accessible


def join(screens, invitation, name, character, armor):
    phone = screens.phone()
    phone.goto(invitation)
    introduce(phone, name, "Join the campaign")
    phone.get_by_label("Name", exact=True).fill(character)
    phone.get_by_role("link", name="Next").click()
    phone.get_by_role("group", name="Forma").get_by_label("3").check()
    phone.get_by_role("link", name="Next").click()
    phone.get_by_role("group", name="Martial Prowess").get_by_label("2").check()
    phone.get_by_role("link", name="Next").click()
    phone.get_by_label("Weapon").select_option("Long sword")
    phone.get_by_label("Armor").select_option(armor)
    phone.get_by_role("button", name="Create character").click()
    with phone.expect_response(re.compile("real-dice")):
        phone.get_by_label("I roll real dice").check()
    return phone


def add_foes(gm, name, hidden=False):
    gm.keyboard.press("a")
    gm.get_by_label("Name, and how many").fill(name)
    gm.get_by_label("Forma").fill("3")
    gm.get_by_label("Martial Prowess").fill("1")
    gm.get_by_label("Weapon").select_option("Short sword")
    gm.get_by_label("Armor").select_option("Leather")
    gm.get_by_label("Hidden until revealed").set_checked(hidden)
    assert_accessible(gm)
    gm.get_by_role("button", name="Add them").click()
    expect(composer(gm)).to_be_hidden()


def test_from_sign_up_to_the_end_of_a_fight(screens):
    gm = screens.desktop(permissions=["clipboard-read"])
    gm.goto("/")
    introduce(gm, "Greta", "Create account")
    gm.get_by_role("link", name="Start a campaign").click()
    gm.get_by_label("Campaign name").fill("The Salt Road")
    gm.get_by_role("button", name="Start the campaign").click()
    gm.get_by_role("button", name="Copy link").click()
    invitation = gm.evaluate("navigator.clipboard.readText()")
    pia = join(screens, invitation, "Pia", "Mara", "Chain")
    otto = join(screens, invitation, "Otto", "Tam", "")

    gm.get_by_role("link", name="Fights", exact=True).click()
    gm.get_by_role("button", name="New fight").click()
    expect(gm.locator("#order")).to_contain_text("Tam")
    gm.wait_for_load_state()
    add_foes(gm, "Raider × 2")
    add_foes(gm, "Lurker", hidden=True)
    press(gm, "Start the fight")
    confirm(gm)

    for phone, total in ((pia, "29"), (otto, "28")):
        phone.get_by_role("link", name="Fight", exact=True).click()
        press(phone, "Roll initiative")
        roll(phone, total)
    # The foes' initiative came from the app's dice, so put them where the story needs them.
    for name, score in (("Raider 1", "40"), ("Raider 2", "2"), ("Lurker", "1")):
        inspect(gm, name, "Change initiative")
        gm.get_by_label("Initiative", exact=True).fill(score)
        confirm(gm)
    inspect(gm, "Raider 1", "Give the turn now")
    expect_turn("Raider 1", gm, pia, otto)

    press(gm, "Move closer")
    pick(gm, "Mara")
    for phone in (pia, otto):
        expect(phone.locator(".question")).to_contain_text("Take the turn now")
        press(phone, "Hold back")
    press(gm, "Attack with short sword")
    pick(gm, "Mara")
    expect(composer(gm)).to_contain_text("76% to hit")
    assert_accessible(gm)
    roll(gm, "4 4 3 3")

    expect(pia).to_have_title(re.compile("^Your answer"))
    expect(pia.locator(".question")).to_contain_text("78% to block it")
    expect(otto.locator("#panel")).to_contain_text("Waiting for Mara")
    assert_accessible(pia)
    press(pia, "Parry")
    roll(pia, "5 5 4 3 2")
    press(pia, "Riposte")
    roll(pia, "20")
    expect(gm.locator(".question")).to_contain_text("A riposte can't be parried.")
    press(gm, "Take the hit")
    expect_told("Raider 1 takes 2 Wounds.", gm, pia, otto)
    expect(pia.locator("#order li", has_text="Raider 1")).to_contain_text("Hurt")

    inspect(gm, "Tam", "Harm")
    gm.get_by_label("How much").fill("8")
    confirm(gm)
    inspect(gm, "Tam", "Give the turn now")
    press(otto, "Roll for your life")
    roll(otto, "1")
    expect_told("Tam rolls 1 and dies.", gm, pia, otto)

    expect(gm.locator("#undo")).to_contain_text("dies")
    gm.keyboard.press("u")
    press(otto, "Roll for your life")
    roll(otto, "6")
    expect(pia.locator("#order li", has_text="Tam")).to_contain_text("Stable")
    assert "Lurker" not in pia.content() + otto.content()

    gm.get_by_role("button", name="End the fight").click()
    for page in (gm, pia, otto):
        expect(page.locator("#fight-status")).to_contain_text("The fight is over")
    otto.get_by_role("link", name="Sheet", exact=True).click()
    expect(otto.locator("main")).to_contain_text("Stable")
