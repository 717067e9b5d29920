"""What someone pays of their own accord is harm taken, but no opponent has dealt it."""

from tests.rulesets.cast import mara, raider
from tests.rulesets.metanoia import cast as metanoia
from tests.rulesets.mettle_threat import cast as mettle
from tests.rulesets.table import Table, d6


def dealt_and_taken(table, dealer, victim):
    tally = table.fight.tally
    return tally.of(dealer).dealt, tally.of(victim).taken


def test_reached_ones_are_not_dealt_but_the_blow_that_lands_with_them_is():
    table = Table(raider(), mara(armor="")).start()
    table.do("raider", "attack:short-sword", "mara", dice=d6(4, 13))
    table.do("mara", "dodge", reach=1, dice=[2, 2, 2, 2, 1])
    assert dealt_and_taken(table, "raider", "mara") == (2, 3)


def test_strain_paid_for_dice_to_resist_is_not_dealt():
    table = metanoia.fight(metanoia.foe(realm=0), metanoia.hero(realm=0), tempo="foes")
    table.do("rat", "attack", "ash", dice=[4])
    table.do("ash", "resist", die1=8, die2=8, dice=[4, 4, 4])
    assert dealt_and_taken(table, "rat", "ash") == (0, 2)


def test_a_cost_noted_in_a_foes_turn_is_not_dealt():
    table = mettle.fight(mettle.hero(), mettle.monster())
    table.do("mara", "attack:longsword", "ogre", dice=[8, 1])
    table.next()
    table.gm("cost", "mara", hp=2)
    assert (table.acting, dealt_and_taken(table, "ogre", "mara")) == ("ogre", (0, 2))
