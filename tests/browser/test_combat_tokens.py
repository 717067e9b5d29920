"""A GM and two players on phones play two rounds of Combat Tokens, and then rest."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.chronicle.changes import changing
from campaign.models import Campaign
from characters.services import create_character
from tests.browser.playing import (
    OffstageFight,
    end_turn,
    expect_told,
    expect_turn,
    pick,
    press,
    roll,
    touch,
)
from tests.browser.screens import assert_accessible
from tests.combat.kit import accepted


@pytest.fixture
def campaign(db):
    return Campaign.objects.create(name="The Stopped Mill", game="combat-tokens")


def attack(page, weapon, target, face):
    press(page, f"Attack: {weapon}")
    pick(page, target)
    roll(page, str(face))


def hand_on(page, name):
    end_turn(page)
    touch(page.locator(".question").get_by_role("button", name=name))


def expect_tokens(count, *pages):
    for page in pages:
        expect(page.locator("#fight-status .coins .filled")).to_have_count(count)


def test_two_rounds_and_a_rest(screens, gm, player, other_player):
    with changing(gm) as change:
        tamsin = create_character(change, "Tamsin", {"weapon": "Longsword"}, runner=player)
        create_character(change, "Pike", {"weapon": "Mace"}, runner=other_player)
        create_character(change, "Linnet", {}, runner=other_player)
    fight = OffstageFight(gm)
    accepted(fight.add_foes("Ogre", {"hp": 17}))
    fight.do(gm, "start", dice=[6 if name == "Tamsin" else 2 for name in fight.names])
    pages = greta, pia, otto = (
        screens.desktop(gm),
        screens.phone(player),
        screens.phone(other_player),
    )
    for page in pages:
        page.goto(fight.url("fight"))

    expect_tokens(1, *pages)
    attack(pia, "Longsword", "Ogre", 9)
    expect_tokens(2, *pages)
    hand_on(pia, "Pike")
    expect(greta.locator(".question")).to_contain_text("Cut in before Pike? You hold 2 Tokens.")
    expect(greta.locator("#order .row", has_text="Have acted")).to_contain_text("Tamsin")
    assert_accessible(greta)
    press(greta, "Ogre")
    attack(greta, "Strike", "Tamsin", 20)
    expect(pia.locator(".question")).to_contain_text("4 damage, leaving 11 HP.")
    press(pia, "Dodge")
    expect_told("Tamsin: HP −4.", greta)
    greta.locator("#next-turn").click()
    attack(otto, "Mace", "Ogre", 14)
    expect_told("Ogre: HP −6.", otto)
    end_turn(otto)
    expect_turn("Linnet", otto)
    hand_on(otto, "Tamsin")

    press(greta, "Let play go on")
    expect_turn("Tamsin", *pages)
    expect(otto.locator("#fight-status")).to_contain_text("Round 2")
    attack(pia, "Longsword", "Ogre", 1)
    expect_tokens(2, *pages)
    hand_on(pia, "Pike")
    press(greta, "Let play go on")
    attack(otto, "Mace", "Ogre", 20)
    expect_told("Ogre is dead.", *pages)
    end_turn(otto)
    expect_turn("Linnet", greta)
    press(greta, "End it here")
    expect(pia.locator("#fight-status")).to_contain_text("The fight is over.")

    greta.goto(reverse("recovery:rest", args=[gm.campaign.public_id]))
    camper = greta.locator(".camper", has_text="Tamsin")
    expect(camper).to_contain_text("11 → 14")
    camper.get_by_label("Second benefit").select_option(label="3 HP")
    expect(camper).to_contain_text("11 → 15")
    greta.locator("#rest-go").click()
    expect(greta.locator("#last-rest")).to_contain_text("Tamsin: HP 11 → 15.")
    tamsin.refresh_from_db()
    assert [track.shown for track in tamsin.creature().tracks()] == [15, 1]
