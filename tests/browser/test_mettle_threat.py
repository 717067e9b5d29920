"""A GM and two players on phones play two rounds of Mettle & Threat, and then rest."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.chronicle.changes import changing
from campaign.models import Campaign
from characters.inventory import services as inventory
from characters.inventory.holders import STASH, holding
from tests.browser import playing
from tests.browser.playing import end_turn, expect_told, pick, press, roll
from tests.browser.screens import assert_accessible
from tests.characters.party import make_character
from tests.combat.kit import accepted


@pytest.fixture
def campaign(db):
    return Campaign.objects.create(name="The Drowned Belfry", game="mettle-and-threat")


def strike(page, weapon, faces):
    press(page, f"Attack: {weapon}")
    pick(page, "Hag")
    roll(page, faces)


def expect_pools(mettle, threat, *pages):
    for page in pages:
        expect(page.locator("#pool-counts")).to_have_text(f"Mettle {mettle} Threat {threat}")


def test_two_rounds_and_a_rest(screens, gm, player, other_player):
    isolde = {"vigor": 6, "reflex": 4, "weapon": "Longsword", "worn": "Leather"}
    make_character(player, "Isolde", **isolde)
    make_character(other_player, "Fenn", weapon="Longbow")
    with changing(gm) as change, holding(change, STASH) as stash:
        inventory.add(change, stash, gm.campaign.rules.creature.supplies["food"], 2)
    fight = playing.OffstageFight(gm)
    accepted(fight.add_foes("Hag", {"hp": 24, "armor": 1}))
    fight.do(gm, "start", dice=[{"Isolde": 6, "Hag": 4, "Fenn": 1}[name] for name in fight.names])
    greta, pia, otto = screens.desktop(gm), screens.phone(player), screens.phone(other_player)
    for page in (pages := [greta, pia, otto]):
        page.goto(fight.url("fight"))

    strike(pia, "Longsword", "9 5")
    expect_pools(1, 1, *pages)
    expect(pia.locator("#latest").get_by_text("Hag: HP −4.")).to_be_in_viewport(ratio=1)
    expect(pia.locator("#latest .roll").first).not_to_contain_text("Total")
    end_turn(pia)
    playing.expect_turn("Hag", *pages)
    press(greta, "Cost of Isolde’s Weak Hit")
    greta.get_by_label("What it costs").fill("The torch hisses out.")
    playing.confirm(greta)
    expect_told("The torch hisses out.", *pages)
    press(greta, "Attack")
    pick(greta, "Isolde")
    expect(pia.locator(".question")).to_contain_text("A Miss costs d6 HP less Armor 1")
    assert_accessible(pia)
    press(pia, "Dodge: options and real dice")
    pia.locator("#choice-real summary").tap()
    expect(pia.locator("#choice-faces")).to_be_focused()
    roll(pia, "11 6")
    expect_pools(1, 3, *pages)
    greta.locator("#next-turn").click()
    strike(otto, "Longbow", "20")
    expect_pools(3, 3, *pages)
    end_turn(otto)

    playing.expect_turn("Isolde", *pages)
    pia.locator("#pool-counts").tap()
    pia.get_by_label("What for").fill("To find her footing")
    assert_accessible(pia)
    pia.get_by_role("button", name="Spend", exact=True).tap()
    expect_told("Pia spends 1 Mettle, which leaves 2: To find her footing", *pages)
    press(pia, "Defend")
    end_turn(pia)
    playing.expect_turn("Hag", greta)
    greta.locator("#next-turn").click()
    strike(otto, "Longbow", "15 3")
    press(otto, "Roll their morale: options and real dice")
    roll(otto, "13")
    expect_told("They flee or surrender.", *pages)
    press(greta, "End it here")
    expect_told("The fight is over.", greta)

    greta.goto(reverse("recovery:rest", args=[gm.campaign.public_id]))
    expect_pools(3, 3, greta)
    greta.locator(".rest-kinds").get_by_text("Long rest").click()
    camper = greta.locator(".camper", has_text="Isolde")
    expect(camper).to_contain_text("5 → 10")
    greta.locator("#rest-go").click()
    expect(greta.locator("#last-rest")).to_contain_text("Isolde: HP 5 → 10, Stress 1 → 0.")
