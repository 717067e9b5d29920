import re
from collections import Counter
from collections.abc import Iterable

from rulesets.core.events import some


def stem(name: str) -> str:
    """A copy's name without its number."""
    return re.sub(r" \d+$", "", name)


def roll_call(names: Iterable[str]) -> str:
    """As in "Raider × 3, Captain"."""
    return ", ".join(some(name, count) for name, count in Counter(map(stem, names)).items())
