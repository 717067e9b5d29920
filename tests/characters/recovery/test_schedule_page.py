from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaign.chronicle.changes import changing
from campaign.chronicle.undo import redo, undo
from characters.recovery.schedule.after_nights import ScheduledRests
from characters.recovery.schedule.sweep import sweep
from characters.recovery.schedule.timing import real_time
from rulesets.core.refusal import Refusal
from tests.characters.party import make_character
from tests.characters.recovery.scheduling import (
    MONDAY,
    TUESDAY,
    at,
    drift_of,
    scheduled_drift,
    scheduled_rest,
)
from tests.combat.kit import Fight

TYPED = {
    "rest": "long",
    "v.shelter": "on",
    "who": "party",
    "clock": "real",
    "date": "2027-03-02",
    "time": "06:00",
    "zone": "America/New_York",
    "repeat": "once",
}


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(MONDAY, tick=False)
    return time_machine


@pytest.fixture
def desk(client_for, gm):
    return client_for(gm)


def url(member, name, job=None):
    ids = [member.campaign.public_id, *([job.public_id] if job else [])]
    return reverse(f"recovery:{name}", args=ids)


def as_shown(page):
    """What the form would send if nothing were touched."""
    values = {field.name: field.value() for _, form in page.context["sections"] for field in form}
    return {name: value for name, value in values.items() if value} | {"seen": page.context["seen"]}


def run_now(desk, gm, job):
    return desk.post(url(gm, "run_job", job), {"due": job.due}, headers={"HX-Request": "true"})


def test_a_rest_is_scheduled_once_in_the_gms_zone(gm, desk):
    gm.user.time_zone = "Asia/Tokyo"
    gm.user.save()
    shown = as_shown(desk.get(url(gm, "schedule_rest")))
    typed = shown | {"rest": "long", "v.safe": "", "repeat": "weekly", "weekdays": [2]}
    for _ in range(2):
        assert desk.post(url(gm, "schedule_rest"), typed | {"request_key": "k"}).status_code == 302
    job = gm.campaign.job_set.get()
    assert f"{real_time(job.due):%a %H:%M}" == "Tue 21:00"
    assert job.values == {"shelter": True, "safe": False}
    assert "There is shelter · The place is safe: no" in desk.get(url(gm, "schedule")).text


@pytest.mark.parametrize(
    ("wrong", "field", "says"),
    [
        ({"date": "2027-02-28"}, "date", "in the past"),
        ({"date": "0001-01-01"}, "date", "in the past"),
        ({"date": "2027-03-01"}, "time", "in the past"),
        ({"date": "9999-12-31"}, "date", "years away"),
        ({"date": "2027-03-14", "time": "02:30"}, "time", "clocks skip"),
        ({"time": "25:00"}, "time", "valid time"),
        ({"zone": "../x"}, "zone", "valid choice"),
        ({"repeat": "days", "every_days": "0"}, "every_days", "greater than"),
        ({"repeat": "weekly"}, "weekdays", "at least one"),
        ({"who": "chosen"}, "characters", "at least one"),
        ({"rest": "nap\0"}, "rest", "valid choice"),
        ({"clock": "world", "day": "1"}, "time", "in the past"),
        ({"clock": "world", "day": "9" * 30}, "day", "less than"),
        (
            {"clock": "world", "day": "2", "repeat": "weekly", "weekdays": 1},
            "repeat",
            "no weekdays",
        ),
    ],
)
def test_a_mistake_is_told_beside_its_field_and_nothing_is_lost(gm, desk, wrong, field, says):
    page = desk.post(url(gm, "schedule_rest"), TYPED | wrong)
    errors = {k: v for _, form in page.context["sections"] for k, v in form.errors.items()}
    assert list(errors) == [field]
    assert says in errors[field][0]
    assert f'id="id_{field}_error"' in page.text
    assert f'value="{(TYPED | wrong)["date"]}"' in page.text
    assert not gm.campaign.job_set.exists()


def test_an_edit_keeps_an_overdue_occurrence_and_shows_a_rival_edit(gm, desk, ash, clock):
    job = scheduled_drift(gm, at(every_days=2))
    clock.move_to("2027-03-03 12:00Z")
    shown = as_shown(desk.get(url(gm, "edit_job", job)))
    assert desk.post(url(gm, "edit_job", job), shown | {"amount": 2}).status_code == 302
    late = desk.post(url(gm, "edit_job", job), shown | {"amount": 3})
    assert "+2 Drift for the party" in late.context["problem"]
    assert desk.post(url(gm, "edit_job", job), as_shown(late)).status_code == 302
    sweep()
    assert drift_of(ash) == 3


@pytest.mark.parametrize(("repeats", "in_the_end"), [({}, 1), ({"every_days": 1}, 2)])
def test_run_now_uses_up_a_single_job_but_not_a_repeat(gm, desk, ash, clock, repeats, in_the_end):
    job = scheduled_drift(gm, at(**repeats))
    assert (run_now(desk, gm, job).status_code, drift_of(ash)) == (204, 1)
    clock.move_to(TUESDAY)
    sweep()
    assert (run_now(desk, gm, job).status_code, drift_of(ash)) == (409, in_the_end)


def test_run_now_refuses_a_rest_in_a_fight(gm, desk, ash):
    job = scheduled_rest(gm)
    Fight(gm).start()
    assert "fight is over for Ash" in run_now(desk, gm, job).text
    assert not job.runs.exists()


def test_a_player_reads_the_page_whose_queries_do_not_grow(gm, player, ash, client_for, clock):
    phone, counts = client_for(player), []
    for jobs in (1, 16):
        for _ in range(jobs):
            scheduled_drift(gm, at(every_days=1), characters=[ash])
        clock.move_to(TUESDAY)
        sweep()
        with CaptureQueriesContext(connection) as queries:
            page = phone.get(url(gm, "schedule"))
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert page.text.count('class="job"') == page.text.count('id="ran-') == 15
    assert "Run now" not in page.text


def test_the_page_shows_a_failure(gm, desk, ash, clock, monkeypatch):
    scheduled_rest(gm)
    clock.move_to(TUESDAY)
    monkeypatch.setattr("characters.recovery.schedule.running.take_rest", None)
    sweep()
    assert "<strong>Failed</strong> 1 time," in desk.get(url(gm, "schedule")).text


def test_a_change_of_time_undoes_only_until_the_job_has_run(gm, player, client_for, time_machine):
    ash, client = make_character(player), client_for(gm)
    form = url(gm, "edit_job", scheduled_drift(gm, at(every_days=1)))
    client.post(form, as_shown(client.get(form)) | {"time": "07:00"})
    step = gm.campaign.entries.latest("pk").public_id
    undo(gm, step)
    redo(gm, step)
    time_machine.shift(timedelta(days=3))
    sweep()
    with pytest.raises(Refusal, match="has run since"):
        undo(gm, step)
    sweep()
    assert drift_of(ash) == 3


def test_a_rest_set_at_a_nights_end_can_be_edited_while_it_waits(gm, player, client_for):
    make_character(player)
    Fight(gm).start()
    with changing(gm) as change:
        ScheduledRests().schedule(change, "long", {}, timezone.now() + timedelta(seconds=17))
    sweep()
    client, form = client_for(gm), url(gm, "edit_job", gm.campaign.job_set.get(waiting=True))
    shown = as_shown(client.get(form))
    assert client.post(form, shown | {"time": f"{shown['time']:%H:%M}"}).status_code == 302
