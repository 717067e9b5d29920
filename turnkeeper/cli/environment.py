"""Check the settings before use. No message repeats a value: it may hold a password."""

import os
import re
from collections.abc import Callable
from email.utils import parseaddr
from importlib.util import find_spec
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from rulesets.core.refusal import Refusal

HOST = r"([\w.-]+|\[[0-9a-fA-F:.]+\])"
SMTP_SCHEMES = ("smtp", "smtps", "smtp+tls", "smtp+ssl")
# Django's stand-ins for a mail server, for development.
MOCK_MAIL = ("consolemail:", "filemail:", "memorymail:", "dummymail:")
SWITCH_WORDS = ("1", "true", "yes", "y", "on", "0", "false", "no", "n", "off")


def check_environment() -> None:
    for name, (is_sound, example) in FORMS.items():
        try:
            if not (value := os.environ.get(name)) or is_sound(value):
                continue
        except ValueError:
            pass
        raise Refusal(f"{name} should look like {example}.")
    if os.environ.get("DATABASE_URL") and not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise Refusal(
            "DATABASE_URL needs PostgreSQL's driver, which is missing. "
            "Install Turnkeeper's `postgres` extra, or `psycopg[binary,pool]`."
        )


def _path(url: str, *schemes: str) -> str:
    """What follows the host and port."""
    parts = urlsplit(url)
    if parts.scheme not in schemes or parts.port == 0:
        raise ValueError
    return parts.path.lstrip("/")


def _is_origin(url: str) -> bool:
    return bool(re.fullmatch(rf"https?://{HOST}(:\d+)?/*", url)) and not _path(url, "http", "https")


def _is_mail_server(url: str) -> bool:
    return url.startswith(MOCK_MAIL) or (
        not _path(url, *SMTP_SCHEMES) and bool(urlsplit(url).hostname)
    )


def _is_switch(word: str) -> bool:
    return word.strip().lower() in SWITCH_WORDS


def _list_of(is_sound: Callable[[str], object]) -> Callable[[str], bool]:
    return lambda text: all(
        item in ("", "*") or is_sound(item) for item in map(str.strip, text.split(","))
    )


# Each setting's test, which a wrong value fails or meets with ValueError, and a right value.
FORMS: dict[str, tuple[Callable[[str], object], str]] = {
    "REDIS_URL": (
        lambda url: (_path(url, "redis", "rediss") or "0").isdecimal(),
        "redis://HOST:6379/0, or rediss:// for TLS",
    ),
    "DATABASE_URL": (
        lambda url: _path(url, "postgres", "postgresql"),
        "postgres://USER:PASSWORD@HOST:5432/NAME",
    ),
    "EMAIL_URL": (_is_mail_server, "smtp+tls://USER:PASSWORD@HOST:587, or smtp://HOST:25"),
    "TURNKEEPER_FROM_EMAIL": (
        lambda sender: re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(sender)[1]),
        "table@example.org, or Name <table@example.org>",
    ),
    "TURNKEEPER_PUBLIC_URL": (_is_origin, "https://table.example.org, with no path"),
    "TURNKEEPER_LAN_ADDRESS": (
        lambda host: re.fullmatch(r"[\w.-]+", host) or ip_address(host),
        "192.168.1.20 or laptop.local, with no http:// or port",
    ),
    "TURNKEEPER_ALLOWED_HOSTS": (
        _list_of(re.compile(HOST).fullmatch),
        "table.example.org,127.0.0.1, with no https:// or port",
    ),
    "TURNKEEPER_PROXIES": (_list_of(ip_network), "127.0.0.1,10.0.0.0/8, with no names or ports"),
    "TURNKEEPER_ACCESS_LOG": (_is_switch, "1 or 0"),
    "TURNKEEPER_DEBUG": (_is_switch, "1 or 0"),
}
