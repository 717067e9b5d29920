"""The geometry of pointy-topped hexes, in axial coordinates."""

from typing import NamedTuple

# Clockwise from east, so that directions d and d + 3 are opposite.
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
DIRECTION_NAMES = ("East", "South-east", "South-west", "West", "North-west", "North-east")
# Moves a line off the edge that it would run along, to one side or the other.
NUDGE = 1e-6


class Hex(NamedTuple):
    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> "Hex":
        """On a rectangular map, whose odd rows sit half a hex to the right."""
        return cls(column - row // 2, row)

    @classmethod
    def parse(cls, key: str) -> "Hex":
        q, r = key.split(",")
        return cls(int(q), int(r))

    @property
    def key(self) -> str:
        return f"{self.q},{self.r}"

    @property
    def column(self) -> int:
        return self.q + self.r // 2

    def distance(self, other: "Hex") -> int:
        dq, dr = self.q - other.q, self.r - other.r
        return max(abs(dq), abs(dr), abs(dq + dr))

    def neighbours(self) -> list["Hex"]:
        return [Hex(self.q + dq, self.r + dr) for dq, dr in DIRECTIONS]

    def mirrored(self, centre: "Hex") -> "Hex":
        """The hex as far from the centre on its opposite side."""
        return Hex(2 * centre.q - self.q, 2 * centre.r - self.r)

    def lines_to(self, other: "Hex") -> list[list["Hex"]]:
        """The hexes between two others. A line along an edge has a version for either side."""
        steps = self.distance(other)
        dq, dr = other.q - self.q, other.r - self.r
        return [
            [
                _nearest(self.q + dq * step / steps + nudge, self.r + dr * step / steps + 2 * nudge)
                for step in range(1, steps)
            ]
            for nudge in (NUDGE, -NUDGE)
        ]


def _nearest(q: float, r: float) -> Hex:
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > off_r and off_q > off_s:
        return Hex(-whole_r - whole_s, whole_r)
    return Hex(whole_q, -whole_q - whole_s if off_r > off_s else whole_r)
