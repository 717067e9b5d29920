"""Is the schedule running? Each sweep touches a file in the data folder, which all share."""

import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings

STALLED_AFTER_SECONDS = 120

_expected_since: float | None = None


def expect() -> None:
    """A server has started, so sweeps should follow. The time that it was off is no stall."""
    global _expected_since
    _expected_since = time.time()


def note_sweep() -> None:
    _file().touch()


def stalled_for(last_job: datetime | None) -> int:
    """The seconds since the last sweep if that is too long ago, else 0.

    A sweep with thousands of jobs is long, and it is no stall while they keep running.
    """
    if _expected_since is None:
        return 0
    last = max(_expected_since, last_job.timestamp() if last_job else 0)
    with suppress(FileNotFoundError):
        last = max(last, _file().stat().st_mtime)
    seconds = int(time.time() - last)
    return seconds if seconds > STALLED_AFTER_SECONDS else 0


def _file() -> Path:
    return settings.DATA_DIR / "last-sweep"
