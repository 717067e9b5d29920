"""With no Redis, a forecast is played by a process of its own."""

import subprocess
import sys

import pytest

from combat.forecast import progress, runner, tasks
from combat.forecast.models import Forecast
from tests.combat.forecast.conftest import FEW, Forecasts


@pytest.fixture
def processes(monkeypatch):
    started, popen = [], subprocess.Popen

    def noted(*arguments, **options):
        started.append(popen(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", noted)
    # The test's own transaction must outlive the run.
    monkeypatch.setattr(runner.connections, "close_all", lambda: None)
    return started


def test_cancelling_ends_the_process(prepared, processes, monkeypatch):
    forecast, record = Forecasts(prepared).start(), progress.record

    def record_then_cancel(pk, tally):
        go_on = record(pk, tally)
        progress.end(pk, Forecast.Status.CANCELLED)
        return go_on

    monkeypatch.setattr(progress, "record", record_then_cancel)
    runner.run(forecast.pk)
    forecast.refresh_from_db()
    assert forecast.status == "cancelled"
    assert 0 < forecast.tally.fights < 1000
    assert processes[0].poll() is not None


@pytest.mark.parametrize(
    ("ending", "status"), [("os.kill(os.getpid(), 9)", "lost"), ("1 / 0", "failed")]
)
def test_a_process_that_dies_is_noticed_at_once(forecasts, processes, monkeypatch, ending, status):
    program = [sys.executable, "-c", f"import os, sys; sys.stdin.read(); {ending}"]
    monkeypatch.setattr(runner, "PROGRAM", program)
    runner.run(forecasts.start().pk)
    assert Forecast.objects.get().status == status


def test_the_process_ends_quietly_once_no_one_reads_it(forecasts):
    job, pipe = progress.job_for(forecasts.start().pk), subprocess.PIPE
    with subprocess.Popen(runner.PROGRAM, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        process.stdin.write(job.model_dump_json().encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_task_gives_way_between_slices_and_ends_as_one_long_run_does(forecasts, monkeypatch):
    whole, queue = forecasts.finish(), [forecasts.start().pk]
    monkeypatch.setattr("combat.forecast.playing.FIRST_SLICE_SECONDS", 0)
    monkeypatch.setattr("combat.forecast.playing.SLICE_SECONDS", 0)
    monkeypatch.setattr(tasks.play, "delay", queue.append)
    for forecast_pk in queue:
        tasks.play(forecast_pk)
    assert len(queue) == FEW
    assert Forecast.objects.first().tally == whole.tally
