"""Critical failures, when only the total of real dice is typed in."""

from itertools import product

import pytest

from rulesets.core.events import Roll
from rulesets.core.options import Choice
from rulesets.core.refusal import Refusal
from rulesets.nowhere_land.pools import mostly_ones
from tests.rulesets.cast import mara, raider
from tests.rulesets.nowhere_land.test_checks import check
from tests.rulesets.table import Table, d6


@pytest.mark.parametrize("dice", [2, 3, 4, 5])
def test_a_total_says_only_what_every_way_to_roll_it_says(dice):
    verdicts = {}
    for faces in product(range(1, 7), repeat=dice):
        verdicts.setdefault(sum(faces), set()).add(faces.count(1) * 2 > dice)
    for total, found in verdicts.items():
        roll = Roll(total=total)
        assert mostly_ones(roll, dice) is (found == {True})
        if len(found) == 1:
            assert {mostly_ones(roll, dice, must_know=True)} == found
        else:
            with pytest.raises(Refusal, match=f"type all {dice} faces"):
                mostly_ones(roll, dice, must_know=True)


@pytest.mark.parametrize(("total", "verdict"), [(4, "a critical failure"), (5, "a failure")])
def test_on_the_sheet(total, verdict):
    rolling = check(mara(), "forma")
    rolling.perform(Choice(values={"tn": 9}, faces=[total]))
    assert rolling.scene.reports[0].gm.text.endswith(f"{verdict}.")


@pytest.mark.parametrize(("total", "broken"), [(7, True), (12, False)])
def test_a_spear_needs_its_faces_only_when_the_total_leaves_doubt(total, broken):
    table = Table(mara(weapon="Spear"), raider()).start()
    with pytest.raises(Refusal, match="may have broken"):
        table.do("mara", "attack:spear", "raider", faces=[8])
    table.do("mara", "attack:spear", "raider", faces=[total])
    assert table["mara"].gear["spear"].broken is broken


def test_so_does_a_parry_with_a_staff():
    table = Table(raider(), mara(weapon="Staff")).start()
    table.do("raider", "attack:short-sword", "mara", dice=d6(4, 13))
    with pytest.raises(Refusal, match="may have broken"):
        table.do("mara", "parry", faces=[9])
    table.do("mara", "parry", faces=[8])
    assert table["mara"].gear["staff"].broken
