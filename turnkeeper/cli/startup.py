"""Bring Django up on a data folder, with a database that is up to date."""

import os
import tempfile
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from rulesets.core.refusal import Refusal
from turnkeeper.data_folder import data_folder

# In the data folder: where the server last ran, for commands that print links to it.
ADDRESS_FILE = "last-address"


def choose_data_folder(chosen: Path | None) -> Path:
    if chosen:
        os.environ["TURNKEEPER_DATA_DIR"] = str(chosen)
    return data_folder()


def start_django(folder: Path) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "turnkeeper.settings"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        django.setup()
    except OSError as error:
        raise Refusal(
            f"Can't write to the data folder {folder}: {error.strerror}. "
            "Choose another with --data-dir."
        ) from None
    try:
        _migrate()
    except DatabaseError as error:
        reason = " ".join(str(error).split())
        raise Refusal(
            f"Can't use the database {connection.settings_dict['NAME']}: {reason}"
        ) from None


def _migrate() -> None:
    # Asking first is several times quicker than a `migrate` that finds nothing to do.
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
