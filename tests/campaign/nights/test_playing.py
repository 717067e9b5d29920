from datetime import timedelta

import pytest

from campaign.chronicle.changes import changing
from campaign.nights.models import Night
from characters.recovery.models import Job
from characters.recovery.schedule.sweep import sweep
from characters.recovery.schedule.timing import real_time
from rulesets.games import GAMES
from tests.campaign.nights.kit import HTMX, planned, started, url
from tests.characters.party import make_character


def say(gm, text, secret=False):
    with changing(gm) as change:
        change.tell(text, secret=secret)


def test_starting_takes_tonights_night_or_else_makes_one(gm, client_for, clock):
    [tonight], client = planned(gm, "2027-03-01 19:00", "UTC"), client_for(gm)
    assert started(gm) == tonight
    assert client.post(url("start", gm), headers=HTMX).status_code == 409
    client.post(url("end", gm, tonight))
    assert started(gm) != tonight


def test_a_night_that_nobody_starts_or_ends_gathers_its_own_hours(gm, player, client_for, clock):
    [night] = planned(gm, "2027-03-01 19:00", "UTC")
    for hours, text in [(6, "Too early"), (2, "In play"), (4, "Overtime"), (4, "Too late")]:
        clock.shift(timedelta(hours=hours))
        say(gm, text)
        say(gm, f"Whispered: {text}", secret=True)
    told = night.entries().readable(for_gm=False).order_by("id")
    assert [entry.summary(False) for entry in told] == ["In play", "Overtime"]
    page = client_for(player).get(url("chronicle", gm, night)).text
    assert ("Overtime" in page, "Whispered" in page, "Too late" in page) == (True, False, False)
    assert "Whispered: Overtime" in client_for(gm).get(url("chronicle", gm, night)).text


@pytest.mark.parametrize(
    ("when", "due"), [("now", "01 12:00"), ("morning", "02 06:00"), ("next", "07 11:00")]
)
def test_ending_can_schedule_a_rest(gm, client_for, when, due):
    planned(gm)
    data = {"rest": "long", "when": when, "v.shelter": "1", "v.safe": "0"}
    client_for(gm).post(url("end", gm, started(gm)), data)
    job = Job.objects.get()
    assert f"{real_time(job.due):%d %H:%M}" == due
    assert (job.values["shelter"], job.values["safe"]) == (True, False)


def test_a_rest_at_once_runs_with_the_next_sweep(gm, player, client_for):
    make_character(player)
    client_for(gm).post(url("end", gm, started(gm)), {"rest": "short", "when": "now"})
    sweep()
    assert "As scheduled: Short rest" in player.notices.get().text


@pytest.mark.parametrize("data", [{"rest": "nap", "when": "now"}, {"rest": "long", "when": "next"}])
def test_a_refused_rest_leaves_the_night_going(gm, client_for, data):
    response = client_for(gm).post(url("end", gm, started(gm)), data, headers=HTMX)
    assert response.status_code == 422
    assert Night.objects.get().is_under_way


@pytest.mark.parametrize("game", GAMES)
def test_every_games_rests_are_offered(campaign, gm, client_for, game):
    campaign.game = game
    campaign.save()
    page = client_for(gm).get(url("ending", gm, started(gm))).text
    assert page.count("End with ") == len(campaign.rules.rests) + bool(campaign.rules.rests)
