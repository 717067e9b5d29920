"""Changing a definition, as the GM's forms do."""

import re
import unicodedata
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from rulesets.core.designer import Chapter, Designer
from rulesets.core.inputs import Value
from rulesets.core.listings import Listing, Row
from rulesets.core.notation import read, stats_in
from rulesets.core.notation.formula import count_dice
from rulesets.core.refusal import Refusal
from rulesets.custom import examples
from rulesets.custom.definition import (
    Affliction,
    Definition,
    Meter,
    NamedRoll,
    Part,
    Respite,
    Stat,
    in_use,
)
from rulesets.custom.forms import HEALS, Forms
from rulesets.custom.layout import RESERVED
from rulesets.custom.rules import Rules
from rulesets.custom.soundness import require_sound

# On one list, removed ones included.
MOST_EVER = 200
HANDLE = re.compile(r"[a-z][a-z0-9_]*")


@dataclass(frozen=True)
class Kind:
    part: type[Part]
    noun: str
    most: int
    advice: str


KINDS = {
    "stats": Kind(Stat, "stat", 60, "What every sheet has, a foe’s too. Formulas use them."),
    "tracks": Kind(Meter, "track", 6, "What harm wears down or fills. Fights show the first."),
    "rolls": Kind(NamedRoll, "roll", 60, "Made from a sheet or in a fight, with their odds."),
    "conditions": Kind(Affliction, "condition", 40, "States that can bear on rolls and turns."),
    "rests": Kind(Respite, "rest", 6, "How the party recovers, at the table or on a schedule."),
}


def definition_in(chosen: Mapping[str, Any]) -> Definition:
    return Definition.model_validate(dict(chosen)) if chosen else examples.d20()


class CustomDesigner(Designer):
    starts: ClassVar[Mapping[str, str]] = {"blank": "a blank game", "d20": "the d20 example"}

    def __init__(self, chosen: Mapping[str, Any]) -> None:
        self.definition = definition_in(chosen)

    def chapters(self) -> list[Chapter]:
        forms = Forms(Rules(self.definition))
        fights = "A fight that has started keeps its turn order."
        return [
            Chapter("Names", forms.names(), key="names", advice="As the pages will show them."),
            *(self._chapter(forms, key, kind) for key, kind in KINDS.items()),
            Chapter("Fights", forms.fights(), key="fights", advice=fights),
            Chapter("Carrying", forms.carrying(), key="carrying", advice="Each item has a load."),
        ]

    def _chapter(self, forms: Forms, key: str, kind: Kind) -> Chapter:
        parts = self._parts(key)
        rows = [
            Row(row, part.name, forms.fields(part), forms.summary(part))
            for row, part in in_use(parts).items()
        ]
        blank = forms.fields(kind.part())
        return Chapter(
            key.title(),
            [],
            listing=Listing(key, kind.noun, blank, rows, f"No {key} yet.", kind.most),
            key=key,
            advice=kind.advice,
            removed=[Row(row, p.name, []) for row, p in sorted(parts.items()) if p.removed],
        )

    def legend(self) -> list[tuple[str, str]]:
        return [
            ("1d20 + 3", "Dice and + − * /. Division rounds down."),
            ("4d6kh3", "Keep the highest three; kl keeps the lowest."),
            ("2d6!", "Each 6 adds another die."),
            ("(@a + @b)d6>=5", "A pool sized by stats, counting each 5 or more."),
            *((f"@{stat.handle}", stat.name) for stat in in_use(self.definition.stats).values()),
        ]

    def set_fields(self, values: Mapping[str, Value]) -> None:
        self.definition.basics = self.definition.basics.model_copy(update=values)

    def put_row(self, listing: str, key: str, values: Mapping[str, Value]) -> None:
        parts, name = self._parts(listing), str(values["name"])
        is_new = not key
        if is_new:
            key = self._key_for(listing, name)
            parts.setdefault(key, KINDS[listing].part())
            self.restore_row(listing, key)
        part = parts[key]
        for field, value in values.items():
            if isinstance(part, Respite) and field.startswith(HEALS):
                part.heals[field.removeprefix(HEALS)] = str(value)
            else:
                setattr(part, field, value)
        if isinstance(part, Stat):
            if is_new and part.kind == "number":
                _take_kind_from_value(part)
            taken = {stat.handle for stat in in_use(self.definition.stats).values()}
            part.handle = part.handle.lower().removeprefix("@") or _fresh_key(name, taken)
            if not HANDLE.fullmatch(part.handle):
                raise Refusal("A short name is a letter from a to z, then letters, digits or _.")

    def _key_for(self, listing: str, name: str) -> str:
        """A removed part's, if it had this name, so that the sheets' values come back."""
        parts = self._parts(listing)
        for key, part in sorted(parts.items(), key=lambda item: -item[1].place):
            if part.removed and part.name.casefold() == name.casefold():
                return key
        if len(parts) >= MOST_EVER:
            raise Refusal(
                f"A game remembers {MOST_EVER} {listing}, removed ones included. "
                "Bring one back and change it instead."
            )
        return _fresh_key(name, parts.keys() | RESERVED)

    def remove_row(self, listing: str, key: str) -> None:
        self._parts(listing)[key].removed = True

    def restore_row(self, listing: str, key: str) -> None:
        parts = self._parts(listing)
        parts[key].place = max(part.place for part in parts.values()) + 1
        parts[key].removed = False

    def swap_rows(self, listing: str, key: str, other: str) -> None:
        first, second = self._parts(listing)[key], self._parts(listing)[other]
        first.place, second.place = second.place, first.place

    def start_over(self, start: str) -> None:
        fresh = examples.blank() if start == "blank" else examples.d20()
        names = self.definition.basics.model_dump(include={"name", "gm_title"})
        self.definition.basics = fresh.basics.model_copy(update=names)
        for listing in KINDS:
            parts = self._parts(listing)
            for part in parts.values():
                part.removed = True
            parts.update(getattr(fresh, listing))

    def finished(self) -> dict[str, Any]:
        for listing, kind in KINDS.items():
            if len(in_use(self._parts(listing))) > kind.most:
                raise Refusal(f"A game has room for {kind.most} {listing}. Remove one first.")
        require_sound(Rules(self.definition))
        return self.definition.model_dump(mode="json")

    def _parts(self, listing: str) -> dict[str, Part]:
        parts: dict[str, Part] = getattr(self.definition, listing)
        return parts


def _take_kind_from_value(stat: Stat) -> None:
    if stats_in(stat.value):
        stat.kind = "formula"
    elif count_dice(read(stat.value).term):
        stat.kind = "dice"


def _fresh_key(name: str, taken: Container[str]) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = re.sub(r"[^a-z0-9]+", "_", plain).lstrip("_0123456789")[:12].rstrip("_") or "x"
    key, copy = stem, 1
    while key in taken:
        copy += 1
        key = f"{stem}{copy}"
    return key
