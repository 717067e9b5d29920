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
# By words in the csv module's error, which has no code.
FAULTS = {
    "end of data": "A quote opens in row {} and never closes. The file may have been cut off.",
    "expected after": "A quote opens in row {} and isn't closed at the end of its cell.",
}
TOO_LONG = "Row {} has a cell that is far too long. Is a closing quote missing?"


def read_text(content: bytes, count_headings: Callable[[list[str]], int]) -> Grid:
    text, remarks = decode(content)
    if declared := DECLARATION.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _fit(text[:50_000], each, count_headings))
    grid = Grid(separator=separator, ends_mid_line=text[-1:] not in "\r\n", remarks=remarks)
    lines = io.StringIO(_requoted(re.sub(r"\r\n?", "\n", text), separator))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            grid.add(number, cells)
    except csv.Error as error:
        fault = next((fault for sign, fault in FAULTS.items() if sign in str(error)), TOO_LONG)
        raise Refusal(fault.format(number + 1)) from None
    return grid


def _fit(text: str, separator: str, count_headings: Callable[[list[str]], int]) -> tuple[int, int]:
    """The right separator finds the most headings or, failing any, the most cells."""
    rows = []
    with suppress(csv.Error):
        lines = io.StringIO(text, newline=None)
        rows = list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200))
    return max(map(count_headings, rows), default=0), sum(map(len, rows))


def _requoted(text: str, separator: str) -> str:
    """Quotes each cell that only starts with a quotation, such as `"Red" Tom`, to keep it whole."""

    def requote(cell: re.Match[str]) -> str:
        quotation, rest = cell.groups()
        if not rest.strip():
            return quotation
        # A quote left open seems to close where a later cell opens one. The reader refuses that.
        if "\n" in quotation or (quotation[-2] == separator and rest[0] != " "):
            return cell[0]
        return '"' + (quotation + rest).replace('"', '""') + '"'

    in_a_cell = rf"[^{re.escape(separator)}\n]"
    padding = "" if separator == " " else " *"
    return re.sub(rf'(?<!{in_a_cell}){padding}("(?:[^"]|"")*+")({in_a_cell}*)', requote, text)
