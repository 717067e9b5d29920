"""Initiative, and what a turn holds."""

import pytest

from rulesets.core.refusal import Refusal
from tests.rulesets.cast import foe, hero, mara, raider
from tests.rulesets.table import Table, d6

SWORD = "attack:long-sword"


def gap(table):
    return table.fight.ground.describe("mara", "raider")


def test_ties_go_to_anima_then_players_then_who_joined_first():
    table = Table(foe("A"), hero("B"), hero("C"), foe("D", forma=1, anima=3), foe("E"))
    table.gm("start", dice=d6(4, 12) * 4 + d6(4, 13))
    assert table.fight.order.ranking == ["e", "d", "b", "c", "a"]


def test_surprise_halves_initiative_and_takes_round_one_and_an_ambush_adds_two_dice():
    table = Table(mara(), raider())
    table.gm("start", surprised="party", ambush="foes", dice=[6, 6] + [1] * 7)
    assert (table.fight.order.scores, table.acting) == ({"mara": 12, "raider": 7}, "raider")
    table.do("raider", "attack:short-sword", "mara", dice=d6(4, 14))
    assert table.asked == []
    table.next()
    assert (table.acting, table.fight.round, table["mara"].surprised) == ("mara", 2, False)


@pytest.mark.parametrize(("wounds", "surprised"), [(0, False), (7, True)])
def test_a_scout_on_their_feet_spares_the_party_surprise(wounds, surprised):
    table = Table(raider(), mara(), hero("Scout", scout=True, wounds=wounds))
    assert table.start(surprised="party")["mara"].surprised is surprised


def test_initiative_is_never_under_one_die_and_ignores_load_and_wounds():
    table = Table(hero("A", forma=0, anima=0), mara(wounds=4, carrying=["Plate", "Plate"]))
    table.gm("start", dice=[2, *d6(5, 15)])
    assert table.fight.order.scores == {"a": 2, "mara": 15}


def test_a_turn_holds_one_major_one_minor_and_one_move():
    table = Table(mara(), raider(), gap=1).start()
    table.do("mara", "approach", "raider")
    table.do("raider", "decline")
    table.do("mara", SWORD, "raider", dice=d6(5, 11))
    table.do("mara", "stow", "long-sword")
    assert table.legal("mara") == ["drop_prone", "drop", "speak", "end_turn"]
    table.next(2)
    assert {"attack:unarmed", "draw", "withdraw"} <= set(table.legal("mara"))


def test_far_takes_three_moves_and_a_dash_is_one_of_them():
    table = Table(mara(), raider(), gap=3).start()
    table.do("mara", "approach", "raider")
    table.do("mara", "dash")
    table.do("mara", "approach", "raider")
    assert gap(table) == "Near"
    table.next(2)
    table.do("mara", "approach", "raider")
    assert gap(table) == "Adjacent"


@pytest.mark.parametrize("forma", [1, 3, 4])
def test_the_prone_must_stand_before_a_move_and_have_enough_left_for_it(forma):
    table = Table(mara(forma=forma), raider(), gap=1).start()
    table.gm("add_condition", "mara", condition="prone")
    with pytest.raises(Refusal, match="Prone: only 1 hex"):
        table.do("mara", "approach", "raider")
    table.do("mara", "stand")
    table.do("mara", "approach", "raider")
    assert gap(table) == "Adjacent"


def test_a_defender_cannot_attack_or_go_far():
    table = Table(mara(), raider()).start()
    table.do("mara", "defend")
    legal = set(table.legal("mara"))
    assert legal >= {"approach", "draw", "stow"}
    assert not legal & {SWORD, "attack:unarmed", "dash", "withdraw"}


def test_the_stunned_lose_their_reactions_and_one_turn():
    table = Table(mara(), raider()).start()
    table.gm("add_condition", "raider", condition="stunned")
    table.do("mara", SWORD, "raider", dice=d6(5, 17))
    assert table["raider"].sheet.wounds == 2
    table.next()
    assert (table.acting, table.fight.round) == ("mara", 2)
    table.next()
    assert table.acting == "raider"


def test_the_restrained_can_neither_move_nor_dash():
    table = Table(mara(), raider()).start()
    table.gm("add_condition", "mara", condition="restrained")
    assert not {"approach", "withdraw", "dash"} & set(table.legal("mara"))


def test_a_move_is_dropped_when_the_one_it_was_measured_from_leaves():
    table = Table(mara(), raider(), raider("Lurker")).start()
    table.gm("place", "lurker", "mara", gap="1")
    table.do("mara", "approach", "lurker")
    table.gm("leave", "lurker")
    table.do("raider", "decline")
    assert (table.acting, table["mara"].movement, table.asked) == ("mara", 6, [])
