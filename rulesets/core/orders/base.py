from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from rulesets.core.combatant import Combatant, Seat
from rulesets.core.options import Option
from rulesets.core.stored import Tagged

if TYPE_CHECKING:
    from rulesets.core.scene import Scene


class Cue(Enum):
    """Things that a game's rules tell the turn order about, whichever order is in use."""

    FUMBLE = auto()
    WEAK_HIT = auto()


class TurnOrder(Tagged):
    # Who has had this round's turn. Orders go by this, never by a position in a list.
    acted: list[str] = []

    def admit(self, scene: "Scene[Any]", combatants: list[Combatant]) -> None:
        """Take combatants in, as the fight starts or later."""

    def dismiss(self, combatant: Combatant) -> None:
        """Forget someone who is leaving."""
        self.acted = [key for key in self.acted if key != combatant.id]

    def advance(self, scene: "Scene[Any]") -> None:
        """No one is acting: start a turn, ask who should have it, or leave the fight idle."""
        raise NotImplementedError

    def notice(self, scene: "Scene[Any]", cue: Cue, combatant: Combatant) -> None:
        pass

    def arrange(self, scene: "Scene[Any]") -> list[Combatant]:
        """Everyone, in the order to show them."""
        return scene.combatants

    def badge(self, combatant: Combatant) -> str:
        """A few characters beside a name, such as an initiative."""
        return ""

    def remark(self, scene: "Scene[Any]", combatant: Combatant) -> str:
        """What the list alone doesn't say about when someone acts."""
        return ""

    def pools(self) -> list[tuple[str, int]]:
        """Counts that the whole table sees."""
        return []

    def tools(self, scene: "Scene[Any]", seat: Seat, combatant: Combatant | None) -> list[Option]:
        """The GM's controls over the order, for one combatant or for the whole fight."""
        return []

    def give_turn(self, scene: "Scene[Any]", combatant: Combatant) -> None:
        if combatant.id not in self.acted:
            self.acted.append(combatant.id)
        scene.start_turn(combatant)

    def give_turn_early(self, scene: "Scene[Any]", combatant: Combatant) -> None:
        """A turn in the middle of another's, after which the order goes on as it would have."""
        self.give_turn(scene, combatant)

    def new_round(self, scene: "Scene[Any]") -> None:
        self.acted = []
        scene.start_round()
