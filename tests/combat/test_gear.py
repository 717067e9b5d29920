"""Gear that is changed on a sheet while its owner fights."""

import pytest

from tests.characters.inventory.kit import Bag


@pytest.fixture
def bag(fight, player, ash):
    return Bag(fight.client(player), player, ash.public_id)


@pytest.mark.parametrize(
    ("command", "data"),
    [("delete", {}), ("give", {"to": "stash"}), ("move", {"place": "behind"})],
)
def test_a_thrown_knife_can_be_changed_where_it_lies(fight, bag, gm, player, command, data):
    bag.add("Throwing knife")
    bag.do("move", "Throwing knife", hands=1)
    fight.do(player, "attack:throwing-knife", "Raider", faces="1 2")
    assert bag["Throwing knife"].place == "dropped"
    stale = fight.command("pick_up") | {"target": "throwing-knife"}
    bag.do(command, "Throwing knife", **data)
    assert fight.post(player, fight.url("act"), **stale).status_code in (409, 422)
    assert "Raider" in fight.regions(player)["order"]
    fight.do(player, "end_turn")
    fight.do(gm, "end")
    assert bag.load == "1.5"


def test_overloading_costs_dice_in_the_very_next_roll(fight, bag, player):
    bag.add("Chest")
    fight.do(player, "attack:long-sword", "Raider", faces="2")
    assert "Overloaded" in str(fight.campaign.entries.latest("pk").player_events)
