"""The long forms of the faults in docs/reliability.md. Each fails if a promise is broken.

Run it with `pytest -n0 -s benchmarks/faults.py`. Filling a disk needs root, to mount a small one.
"""

import shutil
import signal
from contextlib import contextmanager

import psycopg
import pytest

from tests.hosted import faults
from tests.hosted.conftest import database_url, postgres, redis, site  # noqa: F401
from tests.hosted.disks import SmallDisk
from tests.hosted.site import Site, stopped
from tests.services import or_skip

# ruff: noqa: F811, ANN001, ANN201

KILLS, CLIENTS, RESTS, OUTAGE_SECONDS = 50, 16, 30, 60


@pytest.fixture
def report(request):
    return lambda figures: print(f"\n{request.node.name}: {figures}")


@pytest.fixture(params=["sqlite", "postgresql"])
def with_redis(request, tmp_path, redis):
    url = request.getfixturevalue("database_url") if request.param == "postgresql" else ""
    with Site(tmp_path, DATABASE_URL=url, REDIS_URL=redis.url) as site:
        yield site


@pytest.fixture
def disk():
    with or_skip(SmallDisk) as disk:
        yield disk


@contextmanager
def frozen(service):
    """Its connections stay open and silent, as when a network fails."""
    service.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        service.process.send_signal(signal.SIGCONT)


@contextmanager
def moved(folder):
    """As when a drive is pulled out."""
    elsewhere = folder.rename(folder.with_name("elsewhere"))
    try:
        yield
    finally:
        elsewhere.rename(folder)


def test_kills_on_sqlite(tmp_path, report):
    with Site(tmp_path) as site:
        report(faults.kill_the_server(site, site.start_all(servers=1, workers=0), KILLS))


def test_kills_on_postgresql(site, report):
    report(faults.kill_the_server(site, site.start_all(servers=1, workers=1), KILLS))


def test_a_crowd(with_redis, report):
    servers = with_redis.start_all(servers=2, workers=2)
    report(faults.crowd_one_campaign(with_redis, servers, CLIENTS, RESTS))


@pytest.mark.parametrize("away", [stopped, frozen])
def test_redis_goes_away(with_redis, redis, away, report):
    servers = with_redis.start_all(servers=2, workers=2)
    report(faults.lose_redis(with_redis, servers, away(redis), commands=100))


def test_postgresql_goes_away(site, postgres, report):
    [server] = site.start_all(servers=1, workers=1)
    report(faults.lose_the_database(site, server, stopped(postgres), OUTAGE_SECONDS))


def test_sqlite_goes_away(tmp_path, report):
    with Site(tmp_path) as site:
        [server] = site.start_all(servers=1, workers=0)
        report(faults.lose_the_database(site, server, moved(site.data), OUTAGE_SECONDS))


def test_the_disk_fills_under_sqlite(tmp_path, disk, report):
    with Site(tmp_path, data=disk.folder / "data", TMPDIR=str(disk.folder)) as site:
        [server] = site.start_all(servers=1, workers=0)
        report(faults.fill_the_disk(site, server, disk))


def test_the_disk_fills_under_postgresql(tmp_path, disk, postgres, redis, report):
    """The tables are on it. Without room for its log PostgreSQL stops, which is the case above."""
    tables = disk.folder / "tables"
    tables.mkdir()
    shutil.chown(tables, postgres.folder.owner())
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE TABLESPACE small LOCATION '{tables}'")
        connection.execute("CREATE DATABASE cramped TABLESPACE small")
        urls = {"DATABASE_URL": postgres.url("cramped"), "REDIS_URL": redis.url}
        with Site(tmp_path, data=disk.folder / "data", TMPDIR=str(disk.folder), **urls) as site:
            [server] = site.start_all(servers=1, workers=1)
            report(faults.fill_the_disk(site, server, disk))
        connection.execute("DROP DATABASE cramped WITH (FORCE)")
        connection.execute("DROP TABLESPACE small")
