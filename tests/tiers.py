"""A pytest plugin that keeps the usual run short. `--long` runs the rest, and CI runs both."""

from pathlib import Path

TESTS = Path(__file__).parent
# Browsers, whole installations and crawls. One that is named on the command line runs regardless.
LONG = ("browser", "guards", "hosted", "releases")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help=f"run only tests/{{{','.join(LONG)}}}")


def pytest_ignore_collect(collection_path, config):
    if collection_path.parent == TESTS and not config.option.postgres:
        return (collection_path.name in LONG) != config.option.long or None
    return None
