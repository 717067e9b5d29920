"""A pytest plugin: `--postgres` runs the database tests on a throw-away PostgreSQL."""

import os
from contextlib import ExitStack

import pytest

from tests.services import NotInstalled, Postgres

# How the server's address reaches tests/settings.py, here and in pytest-xdist's workers.
ADDRESS = "TURNKEEPER_TEST_DATABASE_URL"


def pytest_addoption(parser):
    parser.addoption(
        "--postgres",
        action="store_true",
        help="run only the database tests that need no browser, on a throw-away PostgreSQL",
    )


# Before pytest-django, which loads the settings in this same hook.
@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    if early_config.known_args_namespace.postgres and ADDRESS not in os.environ:
        stack = ExitStack()
        early_config.add_cleanup(stack.close)
        try:
            os.environ[ADDRESS] = stack.enter_context(Postgres()).url()
        except NotInstalled as reason:
            raise pytest.UsageError(str(reason)) from None


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite_only: left out by --postgres, as for query plans")


def pytest_collection_modifyitems(config, items):
    if config.option.postgres:
        config.hook.pytest_deselected(items=[item for item in items if not _is_wanted(item)])
        items[:] = filter(_is_wanted, items)


def _is_wanted(item):
    fixtures = set(item.fixturenames)
    uses_database = fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db")
    return uses_database and "launch_browser" not in fixtures and "sqlite_only" not in item.keywords
