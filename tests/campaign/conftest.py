import pytest

from tests.sample.steps import add_pawn


@pytest.fixture
def pawn(gm):
    return add_pawn(gm)
