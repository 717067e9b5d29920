"""Secret passages, which run from `:::secret` to `:::`. One left open runs to the end."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

OPENING = re.compile(r"(?<!:):{3,}[ \t]*secret", re.IGNORECASE)
_MARKER = re.compile(r":{3,}([ \t]*secrets?)?", re.IGNORECASE)


class Part(NamedTuple):
    text: str
    is_secret: bool


def parts(body: str) -> Iterator[Part]:
    depth = start = 0
    for marker in _MARKER.finditer(body):
        if marker[1] or depth:
            yield Part(body[start : marker.start()], depth > 0)
            depth += 1 if marker[1] else -1
            start = marker.end()
    yield Part(body[start:], depth > 0)


def open_text(body: str) -> str:
    """What players read, with no gap to show where a passage was."""
    return _take_out(body)[0]


def carry_over(body: str, edited: str) -> str:
    """A player's edit of the open text, with each passage back after the line that it followed."""
    before, secrets = _take_out(body)
    if edited == before:
        return body
    if not secrets:
        return edited
    lines = edited.split("\n")
    places = _places(before.split("\n"), lines)
    after: dict[int, str] = {}
    for line, text in secrets:
        place = places.get(line, -1)
        while place >= 0 and not lines[place]:
            place -= 1
        after[place] = f"{after.get(place, '')}\n:::secret\n{text.strip()}\n:::"
    rest = (line + after.get(number, "") for number, line in enumerate(lines))
    return "\n".join([after.get(-1, ""), *rest]).strip()


def _take_out(body: str) -> tuple[str, list[tuple[int, str]]]:
    """The open text, and each passage with the number of the line before it."""
    text, secrets = "", []
    for part in parts(body):
        left = text.rstrip()
        if part.is_secret:
            secrets.append((left.lstrip().count("\n") if left else -1, part.text))
        else:
            right = part.text.lstrip()
            gaps = (part.text.removesuffix(right), text.removeprefix(left))
            text = left + max(gaps, key=lambda gap: (gap.count("\n"), bool(gap))) + right
    return text.strip(), secrets


def _places(old: list[str], new: list[str]) -> dict[int, int]:
    """Where each old line went. One that was removed goes to the line before it."""
    return {
        line: min(new_start + line - start, new_end - 1)
        for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes()
        for line in range(start, end)
    }
