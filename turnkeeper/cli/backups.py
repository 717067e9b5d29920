"""`turnkeeper backup` and `turnkeeper restore`. Neither upgrades the database."""

import os
from contextlib import nullcontext
from pathlib import Path

from django.db import connection
from django.template.defaultfilters import filesizeformat

from rulesets.core.refusal import Refusal
from turnkeeper.backups import restoring, taking
from turnkeeper.backups.archive import Archive, is_backup
from turnkeeper.cli.startup import (
    choose_data_folder,
    explaining_database_errors,
    require_data,
    set_django_up,
    turn_to_migrate,
)


def backup(path: Path, data_dir: Path | None) -> None:
    folder = choose_data_folder(data_dir)
    require_data(folder)
    if _is_something_else(path):
        raise Refusal(f"{path} exists and isn't a backup. Choose another name for the file.")
    set_django_up(folder)
    # PostgreSQL's snapshot can't see tables that a migration is rewriting. SQLite's can.
    on_postgres = connection.vendor == "postgresql"
    with explaining_database_errors(), turn_to_migrate(folder) if on_postgres else nullcontext():
        taking.back_up(folder, path)
    size = filesizeformat(path.stat().st_size).replace("\xa0", " ")
    print(f"Backed up {folder} to {path} ({size}). Keep it private: it holds the secret key.")


def _is_something_else(path: Path) -> bool:
    try:
        if path.is_file():
            return path.stat().st_size > 0 and not is_backup(path)
        return path.exists()
    except OSError as error:
        raise Refusal(f"Can't write the backup {path}: {error.strerror}.") from None


def restore(path: Path, data_dir: Path | None, *, replace: bool) -> None:
    archive = Archive(path)
    folder = choose_data_folder(data_dir)
    # Without a key, loading the settings would put a new one in the folder.
    os.environ["TURNKEEPER_SECRET_KEY"] = "unused"
    set_django_up(folder, to_restore=True)
    try:
        with explaining_database_errors(), turn_to_migrate(folder):
            aside = restoring.restore(archive, folder, replace=replace)
    except OSError as error:
        raise Refusal(f"Can't restore into {folder}: {error.strerror}.") from None
    print(f"Restored the backup of {archive.manifest.taken_at:%Y-%m-%d %H:%M} UTC into {folder}")
    if aside:
        print(f"The files that it replaced are in {aside}")
        if connection.vendor == "postgresql":
            print(f"Any tables that it replaced are in the schema {aside.name}")
