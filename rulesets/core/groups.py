"""Positions with no map: who stands with whom, and how many moves lie between the groups."""

from collections.abc import Iterable

from pydantic import BaseModel

NEAR, FAR = 1, 3


class Spot(BaseModel):
    group: int
    space: int


class Groups(BaseModel):
    """Places things by key. Group numbers would betray hidden foes, so they stay in here."""

    spots: dict[str, Spot] = {}
    gaps: dict[str, int] = {}

    def gap(self, a: str, b: str) -> int:
        """Moves between two things; 0 within a group."""
        return self._between(self.spots[a].group, self.spots[b].group)

    def share_space(self, a: str, b: str) -> bool:
        return self.spots[a] == self.spots[b]

    def describe(self, a: str, b: str) -> str:
        if self.share_space(a, b):
            return "Same Space"
        return gap_name(self.gap(a, b))

    def clusters(self, keys: Iterable[str]) -> list[list[list[str]]]:
        """These things by group, then by shared space, each in the order given."""
        groups: dict[int, dict[int, list[str]]] = {}
        for key in keys:
            spot = self.spots[key]
            groups.setdefault(spot.group, {}).setdefault(spot.space, []).append(key)
        return [list(spaces.values()) for spaces in groups.values()]

    def put_apart(self, key: str, gap: int) -> None:
        """Start a group of its own, equally far from all others."""
        self._found_group(key, dict.fromkeys(self._groups(), gap))

    def put_beside(self, key: str, other: str) -> None:
        group = self.spots[other].group
        space = 1 + max(spot.space for spot in self.spots.values() if spot.group == group)
        self.spots[key] = Spot(group=group, space=space)
        self._tidy()

    def put_with(self, key: str, other: str) -> None:
        self.spots[key] = self.spots[other].model_copy()
        self._tidy()

    def put_at(self, key: str, other: str, gap: int) -> None:
        """Leave one's group to stand `gap` moves from another thing; other gaps stay the same."""
        if gap == 0:
            return self.put_beside(key, other)
        origin = self.spots[key].group
        gaps = {group: self._between(origin, group) or NEAR for group in self._groups()}
        return self._found_group(key, gaps | {self.spots[other].group: gap})

    def remove(self, key: str) -> None:
        self.spots.pop(key, None)
        self._tidy()

    def _groups(self) -> set[int]:
        return {spot.group for spot in self.spots.values()}

    def _between(self, a: int, b: int) -> int:
        return 0 if a == b else self.gaps[_pair(a, b)]

    def _found_group(self, key: str, gaps: dict[int, int]) -> None:
        group = max(gaps, default=0) + 1
        self.gaps |= {_pair(group, other): gap for other, gap in gaps.items()}
        self.spots[key] = Spot(group=group, space=1)
        self._tidy()

    def _tidy(self) -> None:
        alive = {str(group) for group in self._groups()}
        self.gaps = {pair: gap for pair, gap in self.gaps.items() if set(pair.split("-")) <= alive}


def gap_name(gap: int) -> str:
    if gap == 0:
        return "Adjacent"
    if gap >= FAR:
        return "Far"
    return "Near" if gap == NEAR else f"Near, {gap} moves"


def _pair(a: int, b: int) -> str:
    return f"{min(a, b)}-{max(a, b)}"
