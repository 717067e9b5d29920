import pytest

from campaign.ids import new_public_id
from tests.hosted.site import Site
from tests.services import Postgres, Redis, or_skip


@pytest.fixture(scope="session")
def postgres():
    with or_skip(Postgres) as server:
        yield server


@pytest.fixture
def redis():
    with or_skip(Redis) as server:
        yield server


@pytest.fixture
def database_url(postgres):
    return postgres.new_database(new_public_id())


@pytest.fixture
def site(tmp_path, database_url, redis):
    """An installation on an empty PostgreSQL database and Redis, with nothing started yet."""
    with Site(tmp_path, DATABASE_URL=database_url, REDIS_URL=redis.url) as site:
        yield site
