"""Which release wrote the data, so that an older one never works on what it can't understand."""

import re
from importlib.metadata import version
from pathlib import Path

from django.db.migrations.loader import MigrationLoader

from turnkeeper.data_folder import RELEASE


def this_release() -> str:
    return version("turnkeeper")


def release_of(folder: Path) -> str:
    """The release that last ran on a data folder."""
    path = folder / RELEASE
    return (path.read_text().strip() if path.exists() else "") or this_release()


def is_newer(release: str) -> bool:
    return _numbers(release) > _numbers(this_release())


def has_unknown_migrations(loader: MigrationLoader) -> bool:
    squashed = {key for each in loader.disk_migrations.values() for key in each.replaces}
    return bool(loader.applied_migrations.keys() - loader.disk_migrations.keys() - squashed)


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", release)[:3]]
