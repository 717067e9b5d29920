import pytest
from django.urls import reverse

from campaign.chronicle.undo import undo
from campaign.clock.services import LAST_DAY, describe, world_time


@pytest.fixture
def move(gm, client_for):
    def post(name, **fields):
        url = reverse(f"clock:{name}", args=[gm.campaign.public_id])
        return client_for(gm).post(url, fields, headers={"HX-Request": "true"})

    return post


def test_the_gm_steps_and_sets_the_clock_and_can_undo_it(move, campaign, gm):
    move("step", minutes=10)
    undo(gm, campaign.entries.latest("pk").public_id)
    assert describe(world_time(campaign)) == "Day 1, 08:00"
    move("set", day=3, at="23:55")
    move("step", minutes=10)
    assert describe(world_time(campaign)) == "Day 4, 00:05"


@pytest.mark.parametrize(
    ("name", "fields", "why"),
    [
        ("set", {"day": 0, "at": "10:00"}, "Day:"),
        ("set", {"day": 10**30, "at": "10:00"}, "Day:"),
        ("set", {"day": 2, "at": "25:00"}, "Time: Enter a time like 14:20."),
        ("step", {"minutes": -5}, "Minutes:"),
        ("step", {"minutes": 60}, "runs from Day 1 to Day 999,999"),
    ],
)
def test_a_wrong_time_is_refused(move, campaign, name, fields, why):
    move("set", day=LAST_DAY, at="23:30")
    assert why in move(name, **fields).text
    assert describe(world_time(campaign)) == f"Day {LAST_DAY}, 23:30"
