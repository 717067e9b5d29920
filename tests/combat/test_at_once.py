"""Requests that arrive together, or twice."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from tests.characters.party import make_character
from tests.combat.kit import Fight, accepted
from tests.conftest import seat

threaded = pytest.mark.django_db(transaction=True)


def at_once(fight, *requests):
    """Post each (member, command) from a thread of its own, and return the sorted statuses."""
    together = Barrier(len(requests), timeout=30)

    def post(member, command):
        try:
            tab = fight.in_another_tab()
            tab.client(member)
            together.wait()
            return tab.post(member, fight.url("act"), **command).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return sorted(pool.map(post, *zip(*requests, strict=True)))


@threaded
def test_five_initiatives_are_five_values(gm, campaign):
    totals = {seat(campaign, f"Player{total}"): total for total in range(10, 15)}
    for member in totals:
        make_character(member, member.name)
    fight = Fight(gm)
    for name in fight.names:
        fight.do(gm, "real_dice", on=name)
    fight.start()
    rolls = [(m, fight.command("initiative", on=m.name, faces=n)) for m, n in totals.items()]
    assert at_once(fight, *rolls) == [204] * 5
    assert sorted(fight.table.fight.order.scores.values()) == [10, 11, 12, 13, 14]
    assert fight.acting == "Player14"


@threaded
def test_hits_of_two_and_three_are_five(fight, gm, player):
    two, three = (fight.command("harm", on="Ash", values={"amount": n}) for n in (2, 3))
    assert at_once(fight, (gm, two), (player, three)) == [204, 204]
    assert fight.who("Ash").sheet.wounds == 5


@threaded
def test_gm_and_player_ending_one_turn_is_one_advance(fight, gm, player):
    end_turn = fight.command("end_turn")
    assert at_once(fight, (gm, end_turn), (player, end_turn)) == [204, 409]
    assert fight.acting == "Raider"


def test_a_resent_request_counts_once(fight, player):
    end_turn = fight.stamp("end_turn")
    for _ in range(2):
        fight.do(player, "harm", on="Ash", request_key="harm")
        fight.do(player, "end_turn", stamp=end_turn, request_key="end")
        accepted(fight.add_foes("Wolf", request_key="wolf"))
    assert (fight.who("Ash").sheet.wounds, fight.acting) == (1, "Raider")
    assert fight.names[3:] == ["Wolf"]


def test_a_resent_new_fight_leads_to_the_first(gm, campaign, client_for):
    client, ids = client_for(gm), [campaign.public_id]
    urls = [client.post(reverse("combat:new", args=ids), {"request_key": "k"}).url for _ in "12"]
    assert urls == [campaign.encounter_set.get().get_absolute_url()] * 2
    # Or the Back button would bring the spent key with it.
    assert "no-store" in client.get(reverse("combat:list", args=ids))["Cache-Control"]
