from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from rulesets.core.stored import Tagged

NEAR, FAR = 1, 3


class Ground(Tagged):
    """Places things by key: combatants by their ids, and whatever lies about.

    A waypoint is somewhere to go. It is text whose meaning is each ground's own.
    """

    is_map: ClassVar[bool] = False
    # Whether `zones` ever parts anyone from the rest.
    has_zones: ClassVar[bool] = False

    spots: dict[str, Any] = {}

    def distance(self, a: str, b: str) -> int:
        """In hexes: 0 in the same space, 1 when adjacent."""
        raise NotImplementedError

    def describe(self, a: str, b: str) -> str:
        raise NotImplementedError

    def zones(self, keys: list[str]) -> list[list[str]]:
        """These things, parted into those near enough to fight together, in the order given."""
        return [keys] if keys else []

    def starting_gaps(self) -> dict[int, str]:
        """The gaps at which newcomers may be placed, with their names. The first is the usual."""
        return {NEAR: "Near", 0: "Adjacent", FAR: "Far"}

    def admit(self, key: str, allies: list[str], enemies: list[str], gap: int | None) -> None:
        """Place a newcomer `gap` moves from its enemies, or with its allies if that is None."""
        raise NotImplementedError

    def go(self, key: str, waypoint: str) -> None:
        raise NotImplementedError

    def single_steps(self, key: str, other: str, knows_fog: bool) -> dict[str, str]:
        """Waypoints one hex from here, with their names. With no map: one away from `other`."""
        raise NotImplementedError

    def pushed(self, key: str, by: str, hexes: int) -> str | None:
        """Where a push straight away from another thing ends, if it moves at all."""
        raise NotImplementedError

    def put_with(self, key: str, other: str) -> None:
        self.spots[key] = self.spots[other]

    def remove(self, key: str) -> None:
        self.spots.pop(key, None)

    @contextmanager
    def trying(self, key: str, waypoint: str) -> Iterator[None]:
        """Look at how things would stand after a move, without making it."""
        before = dict(self.__dict__)
        self.spots = dict(self.spots)
        try:
            self.go(key, waypoint)
            yield
        finally:
            self.__dict__.update(before)
