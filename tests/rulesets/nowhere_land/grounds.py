"""The same scene with no map and on one: everyone stands within a step of the first foe."""

import pytest

from tests.rulesets.board import Board
from tests.rulesets.table import Table

HUDDLE = """
    . B . . .
     M R . . .
    . . . . .
"""


def on_a_map(*combatants, **house_rules):
    return Board(HUDDLE, *combatants, **house_rules)


on_both_grounds = pytest.mark.parametrize("ground", [Table, on_a_map])


def parts(preview, label):
    (found,) = (entry for entry in preview.sums if entry.label == label)
    return {part.name: part.amount for part in found.parts}
