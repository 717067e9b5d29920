"""Check DATABASE_URL and REDIS_URL before use. No message repeats one: it may hold a password."""

import os
from importlib.util import find_spec
from urllib.parse import urlsplit

from rulesets.core.refusal import Refusal

POSTGRES_SCHEMES = ("postgres", "postgresql")


def check_service_urls() -> None:
    if url := os.environ.get("REDIS_URL"):
        path = _path(url, ("redis", "rediss"))
        if path is None or not (path or "0").isdecimal():
            raise Refusal("REDIS_URL should look like redis://HOST:6379/0, or rediss:// for TLS.")
    if url := os.environ.get("DATABASE_URL"):
        if not _path(url, POSTGRES_SCHEMES):
            raise Refusal("DATABASE_URL should look like postgres://USER:PASSWORD@HOST:5432/NAME.")
        if not (find_spec("psycopg") and find_spec("psycopg_pool")):
            raise Refusal(
                "DATABASE_URL needs PostgreSQL's driver, which is missing. "
                "Install Turnkeeper's `postgres` extra, or `psycopg[binary,pool]`."
            )


def _path(url: str, schemes: tuple[str, ...]) -> str | None:
    """What follows the host and port, or None if the address is malformed or of another kind."""
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        return None
    return parts.path.lstrip("/") if is_sound else None
