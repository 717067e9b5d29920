import pytest
from django.urls import reverse

from tests.characters.party import make_character
from tests.combat.kit import Fight, accepted


@pytest.fixture
def fight(desk, gm, player):
    make_character(player, "Ash")
    return Fight(gm)


def test_a_few_letters_suggest_entries(fight, gm):
    suggested = fight.get(gm, "add", foes="raid x3").text
    assert 'data-suggestion="Raider × 3"' in suggested
    assert 'data-suggestion="Raider captain × 3"' in suggested


@pytest.mark.parametrize("typed", ["toll WARDEN × 2", "2 Toll wardens"])
def test_copies_get_the_entrys_numbers_even_from_a_form_that_lags(fight, typed):
    accepted(fight.add_foes(typed, {"forma": 2, "weapon": "", "anima": 5}))
    warden = fight.who("Toll warden 2")
    assert (warden.sheet.forma, warden.sheet.anima, warden.weapons[0].name) == (3, 5, "Spear")


def test_numbers_changed_in_the_form_hold_for_those_copies_alone(fight, desk):
    accepted(fight.add_foes("Toll warden", {"forma": 2}, numbers_of="Toll warden"))
    assert fight.who("Toll warden").sheet.forma == 2
    assert desk.foe("Toll warden").numbers["forma"] == 3


def test_a_new_name_is_kept_only_if_asked(fight, desk):
    accepted(fight.add_foes("Ogre"))
    accepted(fight.add_foes("Troll × 2", {"forma": 5}, keep="on"))
    assert desk.found(q="ogre") == []
    assert desk.foe("Troll").numbers["forma"] == 5
    accepted(fight.undo())
    assert desk.found(q="troll") == []


def test_only_the_gm_reads_the_notes(fight, desk, gm, player):
    accepted(fight.add_foes("Raider"))
    accepted(fight.add_foes("Troll", keep="on"))
    fight.start("Ash")
    accepted(fight.add_foes("Ogre", keep="on"))
    who = fight.who("Raider").id
    assert "true map" in fight.get(gm, "inspect", who=who).text
    assert "true map" not in fight.get(gm, "inspect", who=who, **{"as": "player"}).text
    for page in ("inspect", "fight"):
        seen = fight.get(player, page, who=who).text
        assert "true map" not in seen and "bestiary" not in seen


def test_the_bestiarys_page_adds_to_a_prepared_fight(fight, desk, gm):
    url = reverse("combat:add_entry", args=[gm.campaign.public_id, desk.foe("Raider").public_id])
    assert "The Ford" in fight.post(gm, url, fight=fight.id, count=3, hidden="on").text
    assert fight.who("Raider 3").hidden
    assert fight.who("Raider 3").armor.name == "Leather"
