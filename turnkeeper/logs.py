"""Logs that are safe to share: several kinds of link let in whoever holds their token."""

import logging
import re
from urllib.parse import unquote

from django.conf import settings
from django.urls import Resolver404, resolve

WITHHELD = "(path withheld)"
# What campaign.ids.new_token makes, unless it reads as a name in code. %2F may come before it.
LINK_TOKEN = r"""
    (?: (?<![\w-]) | (?<=%2F) )
    (?! (?: [a-z\d_-]+ | [A-Z\d_]+ | (?:[A-Z][a-z]{2,})+ ) (?![\w-]) )
    (?! (?<=%) 2F ) [\w-]{24} (?![\w-])
"""
RESET_TOKEN = r"[a-z\d]{6,7}-[a-f\d]{32}"
PASSWORD_IN_URL = r"(?<=://) [^\s/@:]* : [^\s/@]+ (?=@)"
SECRET = re.compile("|".join([LINK_TOKEN, RESET_TOKEN, PASSWORD_IN_URL]), re.VERBOSE | re.ASCII)


class HideTokens(logging.Filter):
    """Log a failed request by its URL pattern, and an access line without its token or query."""

    def filter(self, record: logging.LogRecord) -> bool:
        if path := getattr(getattr(record, "request", None), "path", None):
            match = record.request.resolver_match  # type: ignore[attr-defined]
            pattern = f"/{match.route}" if match else WITHHELD
            record.msg, record.args = record.getMessage().replace(path, pattern), ()
        elif record.name == "uvicorn.access" and isinstance(record.args, tuple):
            client, method, target, *rest = record.args
            record.args = (client, method, _safe_path(str(target).partition("?")[0]), *rest)
        return True


def _safe_path(path: str) -> str:
    try:
        match = resolve(unquote(path))
    except Resolver404:
        return path if path.startswith(settings.STATIC_URL) else WITHHELD
    return f"/{match.route}" if "token" in match.kwargs else path


class RedactingFormatter(logging.Formatter):
    """A message or a traceback can quote anything, so blank out whatever looks like a secret."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub("(hidden)", super().format(record))
