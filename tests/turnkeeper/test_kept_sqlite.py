import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from turnkeeper.kept_sqlite.base import close_idle


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    """Each call gives what a new request's thread would have."""
    settings = {"ENGINE": "turnkeeper.kept_sqlite", "NAME": tmp_path / "kept.sqlite3"}

    def connect():
        database = ConnectionHandler({"default": dict(settings)})["default"]
        database.ensure_connection()
        return database

    with django_db_blocker.unblock():
        first = connect()
        first.cursor().execute("CREATE TABLE notes (text)")
        first.close()
        yield connect
    close_idle()


def test_a_connection_serves_one_request_after_another_but_never_two_at_once(connect):
    first = connect()
    kept = first.connection
    first.close()
    second, third = connect(), connect()
    assert second.connection is kept
    assert third.connection is not kept


def test_a_file_that_has_gone_is_not_written_to(connect, tmp_path):
    connect().close()
    (tmp_path / "kept.sqlite3").unlink()
    with pytest.raises(OperationalError, match="no such table"):
        connect().cursor().execute("INSERT INTO notes VALUES ('lost')")


def test_an_open_transaction_is_not_passed_on(connect):
    first = connect()
    first.cursor().execute("BEGIN")
    first.cursor().execute("INSERT INTO notes VALUES ('half')")
    first.close()
    assert connect().cursor().execute("SELECT * FROM notes").fetchall() == []


def test_a_connection_that_failed_is_not_kept(connect):
    first = connect()
    failed = first.connection
    with pytest.raises(OperationalError):
        first.cursor().execute("SELECT * FROM nothing")
    first.close()
    assert connect().connection is not failed
