"""A pytest plugin: where CI is set, a test that hangs prints every stack and ends its process.

pytest's own faulthandler_timeout and pytest-timeout both stop counting once a test has failed,
which leaves its teardown free to hang.
"""

import faulthandler
import os
import sys

import pytest

from tests.no_skips import in_ci

TERMINAL = pytest.StashKey[int]()


def pytest_addoption(parser):
    parser.addini(
        "ci_time_limit", "seconds for each of a test's three phases", type="float", default=600
    )


def pytest_configure(config):
    # While a test runs, standard error is captured, and would die with the process.
    config.stash[TERMINAL] = terminal = os.dup(sys.__stderr__.fileno())
    config.add_cleanup(lambda: os.close(terminal))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def _limited(item):
    if in_ci():
        seconds = item.config.getini("ci_time_limit")
        faulthandler.dump_traceback_later(seconds, file=item.config.stash[TERMINAL], exit=True)
    try:
        return (yield)
    finally:
        faulthandler.cancel_dump_traceback_later()


pytest_runtest_setup = pytest_runtest_call = pytest_runtest_teardown = _limited
