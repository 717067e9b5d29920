import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from celery import Celery
from django.db import connection, connections

from campaign.models import Campaign
from turnkeeper.celery import app as real_app
from turnkeeper.schedule_thread import walk_schedule


@pytest.fixture
def app():
    return Celery(set_as_current=False, fixups=[], broker="memory://")


def walk(app, stop, **seconds):
    app.conf.beat_schedule = {name: {"task": name, "schedule": s} for name, s in seconds.items()}
    with ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(walk_schedule, app, stop).result(30)
        finally:
            stop.set()


def test_the_real_schedule_names_real_tasks_and_lets_none_pile_up():
    real_app.autodiscover_tasks(force=True)
    assert real_app.conf.beat_schedule
    for entry in real_app.conf.beat_schedule.values():
        assert entry["task"] in real_app.tasks
        assert entry["options"]["expires"] > 0


def test_each_task_keeps_its_own_pace_and_a_failing_one_stops_none(app, caplog):
    stop, ran = threading.Event(), []

    @app.task(name="broken", shared=False)
    def broken():
        ran.append("broken")
        raise ValueError("A bad row")

    @app.task(name="often", shared=False)
    def often():
        ran.append("often")
        if ran.count("often") == 3:
            stop.set()

    walk(app, stop, broken=3600, often=0.01)
    assert ran == ["broken", "often", "often", "often"]
    assert "A bad row" in caplog.text


def test_no_connection_is_kept_between_tasks_and_stopping_waits_for_none(app, transactional_db):
    stop, used = threading.Event(), []

    @app.task(name="query", shared=False)
    def query():
        Campaign.objects.exists()
        used.append(connections[connection.alias])
        stop.set()

    walk(app, stop, query=3600)
    assert [each.connection for each in used] == [None]
