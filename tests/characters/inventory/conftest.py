import pytest

from tests.characters.inventory.kit import Bag
from tests.characters.party import make_character


@pytest.fixture
def bag(client_for, player, ash):
    return Bag(client_for(player), player, ash.public_id)


@pytest.fixture
def birchs(client_for, other_player):
    birch = make_character(other_player, "Birch")
    return Bag(client_for(other_player), other_player, birch.public_id)


@pytest.fixture
def stash(client_for, player):
    return Bag(client_for(player), player, "stash")
