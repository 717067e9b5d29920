"""Each row of the chapter's armor table, played."""

from decimal import Decimal

import pytest

from rulesets.core.options import Choice
from rulesets.nowhere_land.tables import ARMORS
from tests.rulesets.cast import mara, raider
from tests.rulesets.nowhere_land.test_checks import check
from tests.rulesets.table import Table, d6


@pytest.mark.parametrize(
    ("armor", "value", "stealth", "athletics", "load"),
    [
        ("Clothing", 0, 0, 0, 0),
        ("Leather", 1, 0, 0, 1),
        ("Chain", 2, -1, 0, 2),
        ("Plate", 3, -2, -1, 3),
        ("Domain-forged armor", 2, 0, 0, 1),
    ],
)
def test_armor_does_what_its_row_says(armor, value, stealth, athletics, load):
    wearer = mara(armor=armor, stealth=1)
    pools = [check(wearer, f"forma:{skill}").pool(Choice()) for skill in ("Stealth", "Athletics")]
    assert [pool.total - 4 for pool in pools] == [stealth, athletics]
    assert ARMORS[armor].load == Decimal(load)
    table = Table(raider(weapon="Great weapon"), wearer).start()
    table.do("raider", "attack:great-weapon", "mara", dice=d6(4, 13))
    table.do("mara", "take")
    assert table["mara"].sheet.wounds == 4 - value
