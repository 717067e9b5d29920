"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from characters.bestiary.files.decoding import decode
from characters.bestiary.files.grid import Grid
from rulesets.core.refusal import Refusal

SEPARATORS = ",;\t|"
DECLARATION = re.compile(r'\s*"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
# No text has a NUL, so a cell that holds this has run off the end of the file.
END = "\0"
QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def read_text(content: bytes, count_headings: Callable[[list[str]], int]) -> Grid:
    text, remarks = decode(content)
    if declared := DECLARATION.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _fit(text[:50_000], each, count_headings))
    grid = Grid(separator=separator, ends_mid_line=text[-1:] not in "\r\n", remarks=remarks)
    lines = [*io.StringIO(text, newline=None), END]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    number = first_line = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [END]:
                break
            if reader.line_num > first_line + 1:
                _require_closed(number, "".join(lines[first_line : reader.line_num]), separator)
            first_line = reader.line_num
            grid.add(number, cells)
    except csv.Error:
        raise Refusal(
            f"Row {number + 1} has a cell that is far too long. Is a closing quote missing?"
        ) from None
    return grid


def _fit(text: str, separator: str, count_headings: Callable[[list[str]], int]) -> tuple[int, int]:
    """The right separator finds the most headings or, failing any, the most cells."""
    rows = []
    with suppress(csv.Error):
        lines = io.StringIO(text, newline=None)
        rows = list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200))
    return max(map(count_headings, rows), default=0), sum(map(len, rows))


def _require_closed(number: int, record: str, separator: str) -> None:
    """A stray quote swallows the rows after it, up to the next quote or the end of the file."""
    if record.endswith(END):
        raise Refusal(
            f"A quote opens in row {number} and never closes. The file may have been cut off."
        )
    for quoted in QUOTED.finditer(record):
        after = record[quoted.end() :].lstrip(" ")[:1]
        if "\n" in quoted[0] and after not in ("", "\n", separator):
            raise Refusal(f"A quote opens in row {number} and isn't closed at the end of its cell.")
