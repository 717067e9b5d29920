"""A scheduled long rest, through real servers, workers and beat."""

import signal
import sys

import psycopg
import pytest
from psycopg.rows import scalar_row

from campaign.live.relay import CHANNEL
from tests.hosted.camp import (
    RESTED_ONCE,
    WOUNDED,
    make_camp,
    schedule_long_rest,
    send_sweeps,
    state_of,
)
from tests.hosted.site import Site, open_stream
from tests.services import wait_until
from tests.serving import only_line, run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="They send POSIX signals.")

HURT, HEALED = "<b>2</b> of", "<b>0</b> of"
SERVE = ("serve", "--port", "0")
CAMPAIGN_ROW = "SELECT FROM campaign_campaign FOR UPDATE"
# A job writes its entry last, so this stops it with the sheets already changed.
CHRONICLE = "LOCK chronicle_entry IN SHARE MODE"


def sessions_waiting(database_url):
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with psycopg.connect(database_url, row_factory=scalar_row) as connection:
        return connection.execute(waiting).fetchone()


def stop_quietly(*programs):
    for program in programs:
        program.process.send_signal(signal.SIGINT)
    for program in programs:
        assert program.process.wait(60) == 0, program.output
        assert "Traceback" not in program.output


def test_alone_the_server_runs_the_rest_itself(tmp_path):
    with Site(tmp_path) as site:
        server = site.start(*SERVE).ready()
        camp = site.call(make_camp)
        with open_stream(server.url + camp.sheet_stream, camp.headers) as until:
            until(HURT)
            site.call(schedule_long_rest, camp)
            assert HURT not in until(HEALED)
        assert site.call(state_of, camp) == RESTED_ONCE
        stop_quietly(server)


def test_two_workers_race_for_a_rest_that_runs_once_and_reaches_the_open_sheet(
    site, database_url, redis
):
    # All four meet an empty database and an empty folder at the same moment.
    programs = [site.start(*command) for command in (SERVE, ["beat"], ["worker"], ["worker"])]
    server, *_ = (program.ready() for program in programs)
    camp = site.call(make_camp)
    with (
        open_stream(server.url + camp.sheet_stream, camp.headers) as until,
        redis.client() as client,
        client.pubsub(ignore_subscribe_messages=True) as relayed,
        psycopg.connect(database_url) as holder,
    ):
        until(HURT)
        for worker in programs[2:]:
            worker.process.send_signal(signal.SIGSTOP)
        site.call(schedule_long_rest, camp)
        holder.execute(CAMPAIGN_ROW)
        for worker in programs[2:]:
            worker.process.send_signal(signal.SIGCONT)
        wait_until(lambda: sessions_waiting(database_url) == 2, "both workers want the job")
        relayed.subscribe(CHANNEL)
        holder.rollback()
        # The stream's own heartbeat would catch up too, in the end.
        wait_until(relayed.get_message, "a worker announces the rest")
        assert HURT not in until(HEALED)
    # A worker finishes its task before it stops.
    stop_quietly(*programs)
    assert site.call(state_of, camp) == RESTED_ONCE


def test_a_rest_runs_once_after_workers_are_killed_halfway_through_it(site, database_url):
    workers = [site.start("worker")]
    workers[0].ready()
    camp = site.call(make_camp)
    site.call(schedule_long_rest, camp)
    for lock in (CAMPAIGN_ROW, CHRONICLE):
        with psycopg.connect(database_url) as holder:
            holder.execute(lock)
            site.call(send_sweeps, 1)
            wait_until(lambda: sessions_waiting(database_url), "the worker is in the job")
            workers[-1].process.kill()
            workers[-1].process.wait()
        wait_until(lambda: not sessions_waiting(database_url), "its transaction is let go")
        assert site.call(state_of, camp) == WOUNDED
        workers.append(site.start("worker"))
    # The last is asked politely, so it finishes the job first.
    with psycopg.connect(database_url) as holder:
        holder.execute(CAMPAIGN_ROW)
        site.call(send_sweeps, 3)
        wait_until(lambda: sessions_waiting(database_url), "the worker is in the job")
        workers[-1].process.terminate()
    assert workers[-1].process.wait(60) == 0
    assert site.call(state_of, camp) == RESTED_ONCE


def test_everything_carries_on_after_redis_and_postgresql_have_been_away(site, redis, postgres):
    server, *background = (site.start(*command) for command in (SERVE, ["beat"], ["worker"]))
    for program in (server, *background):
        program.ready()
    postgres.stop()
    postgres.start()
    camp = site.call(make_camp)
    with open_stream(server.url + camp.sheet_stream, camp.headers) as until:
        until(HURT)
        redis.stop()
        site.call(schedule_long_rest, camp)
        wait_until(lambda: "Redis is away" in server.output, "the server notices")
        assert site.call(state_of, camp) == WOUNDED
        redis.start()
        assert HURT not in until(HEALED)
    assert site.call(state_of, camp) == RESTED_ONCE


def test_a_database_that_does_not_exist_gets_one_line_without_the_password(postgres, tmp_path):
    url = postgres.url("mistyped").replace("@", ":hunter2@")
    line = only_line(run(*SERVE, "--data-dir", tmp_path, DATABASE_URL=url))
    assert 'database "mistyped" does not exist' in line
    assert "hunter2" not in line
