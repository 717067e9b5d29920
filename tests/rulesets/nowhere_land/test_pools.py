import pytest

from rulesets.core.options import Choice
from rulesets.core.refusal import Refusal
from rulesets.nowhere_land.house_rules import HouseRules
from rulesets.nowhere_land.pools import Situation, dice_pool
from tests.rulesets.cast import hero, mara, raider
from tests.rulesets.table import Table


def dice(person, situation=None, essence="forma", rules=None, **values):
    situation, rules = situation or Situation(), rules or HouseRules()
    return dice_pool(person, rules, essence, "", situation, Choice(values=values)).total


@pytest.mark.parametrize(
    ("advantages", "disadvantages", "others", "net"),
    [
        (1, 0, [], 2),
        (3, 0, [], 4),
        (0, 3, [], -4),
        (1, 2, [], -2),
        (3, 1, [], 2),
        (2, 0, [2, 3], 6),
        (0, 2, [-2, -2], -6),
        (2, 1, [2, 3], 4),
    ],
)
def test_bonuses_and_penalties_are_capped_and_then_cancel(advantages, disadvantages, others, net):
    situation = Situation()
    for amount in others:
        situation.add("Something", amount)
    total = dice(hero("A", forma=10), situation, advantages=advantages, disadvantages=disadvantages)
    assert total == 10 + net


def test_reach_stands_outside_the_caps_and_the_floor_of_one_die():
    assert dice(hero("A"), advantages=3, reach=2) == 8
    assert dice(hero("A"), disadvantages=2) == 1
    assert dice(hero("A"), disadvantages=2, reach=2) == 3


@pytest.mark.parametrize(("arrows", "forma_dice"), [(0, 3), (1, 2), (40, 2), (41, 1)])
def test_each_started_point_of_excess_load_costs_a_forma_die(arrows, forma_dice):
    laden = hero("A", forma=3, carrying=["Plate", "Plate", "Arrows"])
    laden.gear["arrows"].quantity = arrows
    assert (dice(laden), dice(laden, essence="anima")) == (forma_dice, 2)


@pytest.mark.parametrize(("wounds", "on", "left"), [(3, True, 3), (4, True, 2), (4, False, 3)])
def test_wounds_at_half_capacity_cost_a_die_by_house_rule(wounds, on, left):
    assert dice(mara(wounds=wounds), rules=HouseRules(wound_penalty=on)) == left


def test_only_reached_ones_wound_and_armor_does_not_stop_them():
    table = Table(mara(), raider(habit="take")).start()
    table.do("mara", "attack:long-sword", "raider", reach=3, dice=[1, 1, 1, 2, 2, 1, 6, 1])
    roll = next(report.gm.roll for report in table.reports if report.gm.roll)
    assert [die.face for die in roll.dice if die.mark] == [1, 6, 1]
    assert (roll.total, table["mara"].sheet.wounds, table["raider"].sheet.wounds) == (15, 2, 2)


def test_reach_stops_at_the_essence():
    table = Table(mara(), raider()).start()
    with pytest.raises(Refusal, match="from 0 to 3"):
        table.do("mara", "attack:long-sword", "raider", reach=4)
