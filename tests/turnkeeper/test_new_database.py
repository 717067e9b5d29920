import sqlite3
import subprocess
import sys
from contextlib import closing

from tests import serving
from turnkeeper.data_folder import DATABASE


def shape_of(folder):
    """Each table's columns, keys and indexes, and the migrations that count as applied."""
    with closing(sqlite3.connect(folder / DATABASE)) as database:

        def rows(sql):
            tables = "FROM sqlite_master AS t, "
            return set(database.execute(sql.replace("FROM ", tables) + " WHERE t.type = 'table'"))

        return [
            rows('SELECT t.name, c.name, c.type, c."notnull" FROM pragma_table_info(t.name) AS c'),
            rows('SELECT t.name, k."from", k."table" FROM pragma_foreign_key_list(t.name) AS k'),
            rows(
                'SELECT t.name, i."unique", i.partial, c.seqno, c.name '
                "FROM pragma_index_list(t.name) AS i, pragma_index_info(i.name) AS c"
            ),
            set(database.execute("SELECT app, name FROM django_migrations")),
        ]


def test_a_new_database_is_what_the_migrations_would_make(tmp_path):
    with serving.serving(tmp_path / "new"):
        pass
    environment = serving.environment(TURNKEEPER_DATA_DIR=str(tmp_path / "migrated"))
    subprocess.run(
        [sys.executable, serving.ROOT / "manage.py", "migrate"], env=environment, check=True
    )
    new = shape_of(tmp_path / "new")
    assert all(new) and new == shape_of(tmp_path / "migrated")
