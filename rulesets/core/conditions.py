"""States that a creature is in, and when they end."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

Edge = Literal["start", "end"]


class Deadline(BaseModel):
    """The start or end of a named combatant's turn, `turns` of their turns from now."""

    combatant: str
    edge: Edge
    turns: int = 1

    def is_next_start_of(self, combatant: str) -> bool:
        return combatant == self.combatant and self.edge == "start" and self.turns <= 1

    def reached(self, combatant: str, edge: Edge) -> bool:
        """Count this edge of a turn, and say whether it is the one waited for."""
        if combatant != self.combatant:
            return False
        if edge == "start":
            self.turns -= 1
        return edge == self.edge and self.turns <= 0


class Condition(BaseModel):
    name: str
    until: Deadline | None = None
    # Postures such as prone end with the fight; a poison doesn't.
    outlasts_fight: bool = True


@dataclass(frozen=True)
class ConditionKind:
    """A condition that a game's rules know."""

    name: str
    reminder: str
    outlasts_fight: bool = False
