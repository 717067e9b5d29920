"""How a fighter can move just now."""

from dataclasses import dataclass

from rulesets.nowhere_land.battle import Battle
from rulesets.nowhere_land.fighter import Fighter


@dataclass(frozen=True)
class Gait:
    speed: int
    # What each hex costs, as a multiple.
    pace: int = 1
    # Why they can't move at all.
    rooted: str | None = None
    # Why they can move only one hex in the turn.
    crawling: str | None = None


def gait(scene: Battle, fighter: Fighter) -> Gait:
    slowed = next((state for state in ("prone", "defending") if fighter.has(state)), None)
    return Gait(
        speed=fighter.sheet.speed,
        rooted=fighter.helpless()
        or ("Restrained: can't move." if fighter.has("restrained") else None),
        crawling=slowed and f"{slowed.title()}: only 1 hex of movement.",
    )
