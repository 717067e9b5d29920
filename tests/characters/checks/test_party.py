import pytest
from django.urls import reverse

from characters.recovery import drift
from tests.characters.checks.conftest import sheet_of, undo_last
from tests.characters.party import make_character


@pytest.fixture
def both(ash, bram):
    return [ash.public_id, bram.public_id]


def test_harm_and_healing_for_several_are_one_step_each(post, gm, ash, bram, both):
    post(gm, "characters:party_track", who=both, track="scars", amount=3)
    post(gm, "characters:party_track", who=both, track="scars", amount=1, way="down")
    assert (sheet_of(ash).scars, sheet_of(bram).scars) == (2, 2)
    undo_last(post, gm)
    assert (sheet_of(ash).scars, sheet_of(bram).scars) == (3, 3)


def test_a_condition_is_added_to_and_removed_from_those_ticked(post, gm, ash, bram, both):
    post(gm, "characters:party_add_condition", who=both, name="Soaked")
    post(gm, "characters:party_remove_condition", who=ash.public_id, key="soaked")
    assert (list(sheet_of(ash).conditions), list(sheet_of(bram).conditions)) == ([], ["soaked"])


def test_drift_for_several_is_one_step(post, gm, ash, bram, both):
    post(gm, "characters:party_drift", who=both, amount=2, cause="The fog")
    assert drift.values([ash, bram]) == {ash.pk: 2, bram.pk: 2}
    undo_last(post, gm)
    assert drift.values([ash, bram]) == {ash.pk: 0, bram.pk: 0}


def test_another_campaigns_character_stops_the_whole_change(post, gm, outsider, ash):
    who = [ash.public_id, make_character(outsider, "Edda").public_id]
    assert post(gm, "characters:party_track", who=who, track="wounds", amount=1).status_code == 409
    assert sheet_of(ash).wounds == 0


def test_the_gm_gets_the_board_and_players_the_cards(client_for, gm, player, ash):
    url = reverse("characters:list", args=[gm.campaign.public_id])
    board, cards = client_for(gm).get(url).text, client_for(player).get(url).text
    for word in ("Load", "Food", "Water", "Call for a check"):
        assert word in board
        assert word not in cards
    assert "party-card" in cards
