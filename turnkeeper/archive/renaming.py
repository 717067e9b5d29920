"""Public ids are unique across a server, so an import gives every record a new one."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from campaign.ids import PUBLIC_ID_LENGTH, new_public_id
from rulesets.core.stored import Json
from turnkeeper.archive import contents
from turnkeeper.archive.untrusted import reading, sift
from turnkeeper.archive.values import ID

_WHOLE = re.compile(ID)
_WITHIN = re.compile(rf"(?<![a-z0-9]){ID}(?![a-z0-9])")


def renamed(value: Any, new_ids: dict[str, str]) -> Any:
    """A copy with each of these ids replaced: in keys, in values and in the middle of text."""

    def reword(text: str) -> str:
        if len(text) <= PUBLIC_ID_LENGTH:
            return new_ids.get(text, text)
        return _WITHIN.sub(lambda found: new_ids.get(found[0], found[0]), text)

    return sift(value, reword)


def fresh_ids(records: Iterable[Json]) -> dict[str, str]:
    own: set[str] = set()
    mentioned: set[str] = set()

    def note(text: str) -> str:
        if len(text) == PUBLIC_ID_LENGTH and _WHOLE.fullmatch(text):
            mentioned.add(text)
        return text

    for number, record in enumerate(records, 1):
        with reading(f"record {number:,} ({record['model']})"):
            fields = sift(record["fields"], note)
            if _WHOLE.fullmatch(public_id := str(fields.get("public_id"))):
                if public_id in own:
                    raise ValueError("an earlier record has the same id")
                own.add(public_id)
    # One that the file only mentions, but that is in use here, is renamed to point at nothing.
    old = sorted(own.union(_in_use(mentioned - own)))
    # Some lists are kept sorted by id, so the new ones keep the order of the old.
    return dict(zip(old, sorted(new_public_id() for _ in old), strict=True))


def _in_use(ids: set[str]) -> Iterator[str]:
    remaining = iter(ids)
    while batch := list(islice(remaining, 900)):
        for model in contents.carried().values():
            if "public_id" in contents.fields(model):
                rows = model._base_manager.filter(public_id__in=batch)
                yield from rows.values_list("public_id", flat=True)
