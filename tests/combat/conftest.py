import pytest

from tests.characters.party import make_character
from tests.combat.kit import Fight, accepted

# Everyone has Forma 2 and Anima 2, so an attack, a parry and a dodge are each 2d6.
ARMED = {"weapon": "Long sword"}


@pytest.fixture
def ash(player):
    return make_character(player, "Ash", **ARMED)


@pytest.fixture
def birch(other_player):
    return make_character(other_player, "Birch", **ARMED)


@pytest.fixture
def prepared(gm, ash, birch):
    """Ash and Birch, next to a Raider."""
    fight = Fight(gm)
    accepted(fight.add_foes("Raider", ARMED))
    return fight


@pytest.fixture
def fight(prepared):
    """It is Ash's turn, then the Raider's, then Birch's."""
    return prepared.start("Ash", "Raider", "Birch")
