"""What players are sent holds nothing that they may not know."""

import re

import pytest
from django.urls import reverse

from tests.combat.conftest import ARMED
from tests.combat.kit import Fight, accepted, all_in_reach


@pytest.fixture
def ambush(prepared):
    """Ash acts, then the hidden Lurker, then Ilse, whom players know as the Rider."""
    accepted(prepared.add_foes("Lurker", ARMED, hidden="on"))
    accepted(prepared.add_foes("Ilse", ARMED | {"wounds_override": 87}, alias="Rider"))
    return prepared.start("Ash", "Lurker", "Ilse")


def test_planted_secrets_reach_no_player(ambush, gm, player):
    fight, lurker = ambush, ambush.who("Lurker").id
    secrets = ["Lurker", lurker, "Ilse", "</b>/87", " of 87"]
    sent = [all_in_reach(fight, player)]
    for secret in secrets[:4]:
        assert (
            secret in fight.get(gm).text + fight.get(gm, "inspect", who=fight.who("Ilse").id).text
        )

    fight.do(gm, "harm", on="Lurker")
    accepted(fight.undo())
    fight.do(player, "attack:long-sword", "Ilse", faces="6 6")
    sent.append(fight.attempt(player, "parry").text)
    fight.do(gm, "take")
    sent.append(fight.attempt(player, "attack:long-sword", "Ilse").text)
    fight.do(gm, "attack:long-sword", "Ilse", faces="1 2", waive="1")
    fight.do(player, "end_turn")
    fight.do(gm, "end_turn")
    fight.do(gm, "attack:long-sword", "Ash", faces="5 5")
    sent.append(all_in_reach(fight, player))
    fight.do(gm, "end")
    sent.append(all_in_reach(fight, player))

    everything = "".join(sent)
    assert "Rider attacks Ash" in everything and "to hit" in everything
    assert [secret for secret in secrets if secret in everything] == []


def test_odds_that_need_a_foes_numbers_are_the_gms_alone(fight, gm, player):
    attack = fight.command("attack:long-sword", "Raider")
    for_gm, for_player = (fight.get(member, "choose", **attack).text for member in (gm, player))
    assert "to hit" in for_player
    assert ("to get past a" in for_gm, "to get past a" in for_player) == (True, False)


def test_a_hidden_foe_answers_as_one_that_does_not_exist(ambush, player):
    turn = ambush.stamp("end_turn")

    def answers(key):
        aimed = {"stamp": turn, "option": "attack:long-sword", "target": key}
        responses = [
            ambush.get(player, "inspect", who=key),
            ambush.get(player, "choose", stamp=key, option="harm"),
            ambush.get(player, "choose", **aimed),
            ambush.post(player, ambush.url("act"), stamp=key, option="harm"),
            ambush.post(player, ambush.url("act"), **aimed),
        ]
        return [(each.status_code, each.text.replace(key, "")) for each in responses]

    assert answers(ambush.who("Lurker").id) == answers("nobodyatall")


def test_a_hidden_foes_turn_and_steps_change_no_players_region(ambush, gm, player, other_player):
    bystander = ambush.regions(other_player)
    ambush.do(player, "end_turn")
    assert ambush.acting == "Lurker"
    assert ambush.regions(other_player) == bystander
    before = ambush.regions(player)
    ambush.do(gm, "defend")
    ambush.do(gm, "harm", on="Lurker")
    ambush.do(gm, "place", "Ash", on="Lurker", values={"gap": "3"})
    accepted(ambush.add_foes("Shade × 2", hidden="on"))
    accepted(ambush.undo())
    assert (ambush.regions(player), ambush.regions(other_player)) == (before, bystander)


def test_undoing_a_secret_step_leaves_a_players_turn_alone(ambush, gm, player):
    before = ambush.regions(player)
    accepted(ambush.add_foes("Shade", hidden="on"))
    ambush.do(gm, "harm", on="Lurker")
    accepted(ambush.undo())
    accepted(ambush.undo())
    assert ambush.regions(player) == before


@pytest.mark.parametrize("secrecy", [{"hidden": "on"}, {"alias": "Monk"}])
def test_a_foes_number_does_not_count_its_secret_namesakes(fight, secrecy):
    accepted(fight.add_foes("Wolf × 3", **secrecy))
    accepted(fight.add_foes("Wolf × 2"))
    assert fight.names[3:] == ["Wolf 4", "Wolf 5", "Wolf 3", "Wolf 1", "Wolf 2"]


def test_view_as_player_is_the_players_picture(ambush, gm, player):
    as_player = {"as": player.public_id}
    assert ambush.get(gm, **as_player).context["live"].regions == (
        ambush.get(player).context["live"].regions
    )
    assert "Lurker" not in ambush.get(gm, **as_player).text
    ilse = ambush.who("Ilse").id
    attack = ambush.command("attack:long-sword", "Ilse")
    assert ambush.get(gm, "choose", **attack, **as_player).text == (
        ambush.get(player, "choose", **attack).text
    )
    assert "Ilse" not in ambush.get(gm, "inspect", who=ilse, **as_player).text
    assert "Ilse" not in ambush.get(player, **{"as": gm.public_id}).text


def test_a_prepared_fight_does_not_exist_for_players(prepared, gm, player, ash):
    for name in ("fight", "choose", "inspect"):
        assert prepared.get(player, name).status_code == 404
    for name in ("combat:list", "chronicle:page", "characters:list"):
        page = prepared.client(player).get(reverse(name, args=[gm.campaign.public_id])).text
        assert not re.search(f"The Ford|Raider|joins the fight|{prepared.id}", page)

    def harm_myself():
        response = prepared.attempt(player, "harm", stamp=ash.public_id)
        return response.status_code, response.text

    while_prepared = harm_myself()
    accepted(prepared.post(gm, prepared.url("delete")))
    assert while_prepared == harm_myself() == (422, "That fight no longer exists.")


def test_an_unnamed_fights_number_does_not_count_prepared_ones(fight, gm):
    Fight(gm, "Next week")
    assert Fight(gm, "").table.encounter.name == "Fight 2"
