"""Exact chances for pools of like dice that are added up."""

from fractions import Fraction
from functools import cache


@cache
def totals(dice: int, sides: int = 6) -> dict[int, Fraction]:
    """The chance of each total."""
    import icepool  # Slow to import, and a server that shows no odds shouldn't pay for it.

    pool = dice @ icepool.d(sides)
    return {total: Fraction(ways, pool.denominator()) for total, ways in pool.items()}


@cache
def at_least(dice: int, target: int, sides: int = 6) -> Fraction:
    chances = (chance for total, chance in totals(dice, sides).items() if total >= target)
    return sum(chances, Fraction())


@cache
def beats(dice: int, rival_dice: int, *, margin: int = 1, needing: int = 0) -> Fraction:
    """The chance that a d6 pool reaches `needing` and tops a rival pool by `margin` or more."""
    chances = (
        chance * (1 - at_least(rival_dice, total - margin + 1))
        for total, chance in totals(dice).items()
        if total >= needing
    )
    return sum(chances, Fraction())
