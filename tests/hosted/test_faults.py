"""The short forms of benchmarks/faults.py. They share two installations, as starting is slow."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("Limiting another process's files takes Linux.", allow_module_level=True)

from tests.hosted import faults
from tests.hosted.disks import SizeLimit
from tests.hosted.site import Site, stopped


# Each test goes through all its faults, so that pytest-xdist can't part them from their site.
def test_alone_on_sqlite(tmp_path):
    with Site(tmp_path) as site:
        servers = site.start_all(servers=1, workers=0)
        faults.kill_the_server(site, servers, kills=2)
        faults.fill_the_disk(site, servers[0], SizeLimit())


def test_two_servers_and_two_workers_on_postgresql_and_redis(site, postgres, redis):
    servers = site.start_all(servers=2, workers=2)
    faults.kill_the_server(site, servers, kills=1)
    faults.crowd_one_campaign(site, servers, clients=6, rests=2)
    faults.lose_redis(site, servers, stopped(redis), commands=4)
    faults.lose_the_database(site, servers[0], stopped(postgres))
