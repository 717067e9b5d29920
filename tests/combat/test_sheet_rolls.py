"""What a roll from the sheet means to the fight that its roller is in."""

import pytest
from django.urls import reverse

from campaign.models import Campaign
from tests.characters.party import make_character
from tests.combat.kit import Fight, accepted


@pytest.fixture
def campaign(db):
    return Campaign.objects.create(name="The Toll Road", game="combat-tokens")


@pytest.fixture
def ash(player):
    return make_character(player, "Ash")


@pytest.fixture
def fight(gm, ash):
    fight = Fight(gm)
    accepted(fight.add_foes("Ogre"))
    fight.do(gm, "start", dice=[6, 1])
    return fight


def roll(fight, member, character, face):
    url = reverse("checks:roll", args=[fight.campaign.public_id, character.public_id])
    return fight.post(member, url, option="agility", faces=face).text


def test_a_natural_one_earns_a_token_as_a_step_of_the_fight(fight, player, ash):
    roll(fight, player, ash, 2)
    assert fight.table.fight.order.tokens == 1
    assert "The GM gains a Token" in roll(fight, player, ash, 1)
    assert (fight.table.fight.order.tokens, fight.acting) == (2, "Ash")
    accepted(fight.undo())
    assert fight.table.fight.order.tokens == 1


def test_it_earns_none_from_outside_the_fight_or_while_that_is_paused(fight, gm, player, ash):
    assert "critical failure" in roll(fight, player, make_character(player, "Birch"), 1)
    fight.do(gm, "pause")
    assert "critical failure" in roll(fight, player, ash, 1)
    assert fight.table.fight.order.tokens == 1
