"""A game's columns: the headings that name them, and how their cells are read and written."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from characters.bestiary.files.grid import UNCALCULATED
from characters.bestiary.profile import NAME, NOTES, TAGS, fields_of
from rulesets.core.game import Game
from rulesets.core.inputs import Input, Number, Pick, Text, Toggle, Value, in_words
from rulesets.core.refusal import Refusal

SYNONYMS = {NAME.key: ("foe", "monster", "creature", "foe name"), NOTES.key: ("description",)}
NOTHING = ("", "-", "–", "—", "n/a", "na", "none", "null")
YES = ("yes", "y", "true", "1", "1.0", "x", "on", "✓")
NO = ("no", "n", "false", "0", "0.0", "off")
DECIMAL = re.compile(r"[+-]?\d{1,9}([.,]\d{0,20})?([eE][+-]?\d{1,2})?")
ERRORS = ("#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!")
# Such text would be run, or taken for an error. An apostrophe in front keeps it text.
LIKE_A_FORMULA = re.compile(r"'*[=+\-@＝＋－＠#]")


@dataclass(frozen=True)
class Column:
    heading: str
    field: Input
    required: bool

    def read(self, cell: str) -> Value:
        field, text = self.field, _unguarded(cell)
        if cell == UNCALCULATED:
            raise Refusal("This formula has no saved result. Open it in a spreadsheet and save.")
        if cell in ERRORS:
            raise Refusal(f"The cell holds the error {cell}.")
        if isinstance(field, Pick) and text:
            return _choice(field, text)
        if not text or (not isinstance(field, Text) and text.lower() in NOTHING):
            if self.required:
                raise Refusal(f"{field.label} can't be empty.")
            return field.default
        if isinstance(field, Toggle):
            if text.lower() not in YES + NO:
                raise Refusal(f"{quote(text)} should be yes or no.")
            return text.lower() in YES
        if isinstance(field, Number):
            return _number(field, text)
        return field.read(text)

    def write(self, value: Value) -> int | str:
        if isinstance(self.field, Number):
            return int(value)
        # An empty cell would read as the default, so an unusual "None" is spelled out.
        if value == "" and not (isinstance(self.field, Pick) and self.field.default):
            return ""
        return guarded(in_words(self.field, value))

    def as_json(self, value: Value) -> Value | list[str]:
        if self.field is TAGS:
            return str(value).split(", ") if value else []
        if isinstance(self.field, Pick) and value:
            label = in_words(self.field, value)
            return value if fold(label) == fold(str(value)) else label
        return value

    @property
    def if_empty(self) -> str:
        return in_words(self.field, self.field.default)

    @property
    def takes(self) -> str:
        field = self.field
        if isinstance(field, Number):
            return f"{field.low} to {field.high}"
        if isinstance(field, Pick):
            return ", ".join(label for _, label in field.choices)
        if isinstance(field, Text):
            return f"Up to {field.max_length:,} characters"
        return "yes or no"


class Columns:
    def __init__(self, game: Game) -> None:
        required = (NAME.key, *game.creature.required_of_foes)
        self.by_key: dict[str, Column] = {}
        self._by_name: dict[str, Column] = {}
        for field in fields_of(game):
            heading = field.label.lower()
            while fold(heading) in self._by_name:
                heading += " 2"
            column = Column(heading, field, field.key in required)
            self.by_key[field.key] = self._by_name[fold(heading)] = column
        for key, column in self.by_key.items():
            short = re.sub("^(a|most) ", "", column.heading)
            names = (key, key.rpartition(".")[2], short, f"max {short}", *SYNONYMS.get(key, ()))
            for name in (*names, f"{short}s", short.removesuffix("s")):
                self._by_name.setdefault(fold(name), column)
        self.all = list(self.by_key.values())

    def named(self, heading: str) -> Column | None:
        """Finds Forma from "FORMA", " forma* " or "Forma (0-10)"."""
        if not heading or len(heading) > 100:
            return None
        bare = re.sub(r"[(\[].*", "", heading)
        return self._by_name.get(fold(heading)) or self._by_name.get(fold(bare))

    def count_among(self, cells: list[str]) -> int:
        return len({column.heading for cell in cells[:200] if (column := self.named(cell))})


def fold(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("armour", "armor")
    return re.sub(r"[\W_]+", "", plain) or plain


def nearest(text: str, names: Iterable[str], cutoff: float) -> str:
    folded = {fold(name): name for name in names}
    matches = difflib.get_close_matches(fold(text[:60]), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else ""


def quote(text: str) -> str:
    shown = " ".join("".join(c if c.isprintable() else " " for c in text[:40]).split())
    return f"“{shown}{'…' if len(text) > 40 else ''}”"


def guarded(text: str) -> str:
    return f"'{text}" if LIKE_A_FORMULA.match(text) else text


def _unguarded(cell: str) -> str:
    if forced := re.fullmatch(r'="([^"]*)"', cell):
        return forced[1].strip()
    return cell[1:] if cell.startswith("'") and LIKE_A_FORMULA.match(cell) else cell


def _number(field: Number, text: str) -> int:
    plain = unicodedata.normalize("NFKC", text).lstrip("'").replace("–", "-")
    if field.high >= 1000 and re.fullmatch(r"\d+[.,]000", plain):
        raise Refusal(f"{quote(text)} could be read two ways. Write it with digits alone.")
    if DECIMAL.fullmatch(plain) and (number := float(plain.replace(",", "."))).is_integer():
        plain = str(int(number))
    try:
        return field.read(plain)
    except Refusal as refusal:
        raise Refusal(f"{str(refusal).rstrip('.')}, not {quote(text)}.") from None


def _choice(field: Pick, text: str) -> str:
    if (value := _value_named(field, text)) is not None:
        return value
    if text.lower() in NOTHING:
        return field.default
    # Rule books give a row two names, as in Knife/Dagger.
    left, *right = (_value_named(field, side.strip()) for side in text.split("/", 1))
    if left is not None and right == [left]:
        return left
    unknown = f"{quote(text)} is not a known {field.label.lower()}."
    if close := nearest(text, (name for _, name in _names(field)), cutoff=0.8):
        raise Refusal(f"{unknown} Did you mean {close}?")
    raise Refusal(f"{unknown} Choose from: {'; '.join(label for _, label in field.choices)}.")


def _value_named(field: Pick, text: str) -> str | None:
    def loosely(name: str) -> str:
        if not any(map(str.isalpha, name)):
            # Folding would turn 1.0 into 10.
            return re.sub(r"[.,]0+$", "", name)
        # Under “shield”, Tower is the Tower shield.
        return fold(name).removesuffix(fold(field.label)) or name

    for same in (str.casefold, loosely):
        wanted = same(text)
        for value, name in _names(field):
            if wanted == same(name):
                return value
    return None


def _names(field: Pick) -> Iterator[tuple[str, str]]:
    """(value, name) pairs. “Far (6), up to 100 m” also goes by “Far (6)” and “Far”."""
    for value, label in field.choices:
        yield value, label
        yield value, value
    yield from field.other_names
    for value, label in field.choices:
        for remark in (", ", " ("):
            yield value, label.partition(remark)[0]
