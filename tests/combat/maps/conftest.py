import pytest

from tests.combat.maps.kit import Maps, saved_map


@pytest.fixture
def maps(gm, client_for):
    return Maps(gm, client_for(gm))


@pytest.fixture
def cellar(gm):
    """A blank map of 12 by 8 in the library."""
    return saved_map(gm)
