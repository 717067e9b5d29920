import re
from collections import Counter
from collections.abc import Iterable


def stem(name: str) -> str:
    """A copy's name without its number."""
    return re.sub(r" \d+$", "", name)


def some(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count}"


def roll_call(names: Iterable[str]) -> str:
    """As in "Raider × 3, Captain"."""
    return ", ".join(some(name, count) for name, count in Counter(map(stem, names)).items())
