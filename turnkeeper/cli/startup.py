"""Bring Django up on a data folder, with a database that is up to date."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from rulesets.core.refusal import Refusal
from turnkeeper.cli.service_urls import check_service_urls
from turnkeeper.data_folder import data_folder, one_at_a_time

# In the data folder: where the server last ran, for commands that print links to it.
ADDRESS_FILE = "last-address"
# Any number will do that nothing else in the database locks.
MIGRATION_LOCK = int.from_bytes(b"turnkeep")


def choose_data_folder(chosen: Path | None) -> Path:
    if chosen:
        os.environ["TURNKEEPER_DATA_DIR"] = str(chosen)
    return data_folder()


def start_django(folder: Path) -> None:
    check_service_urls()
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
        with _turn_to_migrate(folder):
            _migrate()
    except DatabaseError as error:
        reason = " ".join(str(error).split())
        raise Refusal(
            f"Can't use the database {connection.settings_dict['NAME']}: {reason}"
        ) from None


@contextmanager
def _turn_to_migrate(folder: Path) -> Iterator[None]:
    if connection.vendor != "postgresql":
        with one_at_a_time(folder):
            yield
        return
    import psycopg

    # The other processes may be on other computers, so the lock is the database's. It is held
    # outside the pool, which would meet a wrong password with retries and a bare time-out.
    with (
        connection.wrap_database_errors,
        psycopg.connect(**connection.get_connection_params(), autocommit=True) as holder,
    ):
        holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def _migrate() -> None:
    # Asking first is several times quicker than a `migrate` that finds nothing to do.
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
