import pytest

from characters.bestiary.services import stock
from tests.characters.bestiary.kit import Desk


@pytest.fixture
def desk(gm, client_for):
    stock(gm.campaign)
    return Desk(gm, client_for(gm))
