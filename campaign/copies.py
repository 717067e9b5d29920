"""Names for copies, so that a list tells them apart."""

import re
from collections.abc import Iterable
from itertools import count

from campaign.folding import fold


def name_for_copy(name: str, most: int, taken: Iterable[str], word: str = "copy") -> str:
    """The first that is free of "Ford (copy)", "Ford (copy 2)" and so on, in `most` characters."""
    in_use = {fold(each) for each in taken}
    stem = re.sub(rf" \({word}( \d+)?\)$", "", name)
    endings = (f" ({word})" if number == 1 else f" ({word} {number})" for number in count(1))
    names = (stem[: most - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in names if fold(each) not in in_use)
