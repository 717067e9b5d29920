"""Comparing words as a hurried reader would."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode doesn't take apart.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_SPELLINGS = str.maketrans(_PLAIN | {"’": "'"})


def fold(text: str) -> str:
    """The text without case or accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_SPELLINGS)


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))
