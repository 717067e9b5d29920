import pytest
import time_machine


@pytest.fixture(autouse=True)
def clock():
    """It is Monday 1 March 2027, noon in UTC, and time runs on from there."""
    with time_machine.travel("2027-03-01 12:00 +00:00") as traveller:
        yield traveller


@pytest.fixture
def londoner(player):
    player.user.time_zone, player.user.email = "Europe/London", "pia@example.org"
    player.user.save()
    return player
