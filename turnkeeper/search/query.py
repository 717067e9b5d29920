import re
from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.folding import fold, words_of

Row = TypeVar("Row", bound=Model)

MOST_CHARACTERS = 100
MOST_WORDS = 8
SNIPPET = 180
LEAD_IN = 50
# A character that folding may change, as itself or as SQLite writes it inside JSON.
FOREIGN = "[^\t-\xbf\u2000-\u2bff]|\\\\u[^2]"
_WORD = re.compile("([\\w\u0300-\u036f]+)")


class Query:
    """Words that must all occur, each anywhere in a word, whatever the case and accents."""

    def __init__(self, typed: str) -> None:
        self.words = words_of(typed[:MOST_CHARACTERS])[:MOST_WORDS]

    def matches(self, text: str) -> bool:
        folded = fold(text)
        return all(word in folded for word in self.words)

    def may_be_in(self, *fields: str) -> Q:
        """True of every row that matches, and of some that don't: `matches` has the last word.

        Neither database ignores accents unaided, so any row that has one passes.
        """
        longest = max(self.words, key=len)
        lookups = {"icontains": longest, "regex": FOREIGN}
        tests = [(f"{field}__{name}", value) for field in fields for name, value in lookups.items()]
        return Q(*tests, _connector=Q.OR)

    def narrow(self, rows: QuerySet[Row], *fields: str) -> Iterator[Row]:
        """The rows that may match in these text or JSON fields."""
        texts = {f"{field}_text": Cast(field, TextField()) for field in fields}
        return rows.alias(**texts).filter(self.may_be_in(*texts)).iterator(chunk_size=200)

    def marked(self, text: str) -> SafeString:
        pieces = (
            format_html("<mark>{}</mark>", piece) if self._hits(piece) else escape(piece)
            for piece in _WORD.split(text)
        )
        return mark_safe("".join(pieces))

    def snippet(self, text: str) -> SafeString:
        """The part around the first word that matches."""
        text = " ".join(text.split())
        first = next((word.start() for word in _WORD.finditer(text) if self._hits(word[0])), 0)
        start = text.rfind(" ", max(first - 2 * LEAD_IN, 0), max(first - LEAD_IN, 0)) + 1
        if first - start > 2 * LEAD_IN:
            start = first
        part = text[start : start + SNIPPET]
        return self.marked(f"{'…' if start else ''}{part}{'…' if text[start + SNIPPET :] else ''}")

    def _hits(self, piece: str) -> bool:
        folded = fold(piece)
        return any(word in folded for word in self.words)
