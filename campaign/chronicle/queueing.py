"""A queue for this process's commands, where the database takes one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import connection

LONGEST_WAIT_SECONDS = 20

_writer = Lock()


@contextmanager
def turn_to_write() -> Iterator[None]:
    """SQLite's own waiters sleep and retry, so under load a newcomer beats those who waited."""
    # Inside a transaction the turn has come already, and waiting again could deadlock.
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    holds = queues and _writer.acquire(timeout=LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        if holds:
            _writer.release()
