"""The free step that a dodge earns."""

from rulesets.core.combatant import Seat
from rulesets.core.groups import NEAR
from rulesets.core.options import Choice, Option
from rulesets.nowhere_land.battle import Battle
from rulesets.nowhere_land.blow import AboutABlow
from rulesets.nowhere_land.fighter import Fighter
from rulesets.nowhere_land.moves import Decline, Move


class AskSidestep(AboutABlow):
    kind: str = "nowhere_land.sidestep"

    def text(self, scene: Battle) -> str:
        attacker, dodger = self.sides(scene)
        return f"{dodger.tag} has dodged. Step away from {attacker.tag}?"

    def answers(self, scene: Battle, seat: Seat) -> list[Option]:
        attacker, dodger = self.sides(scene)
        return [Decline(scene, seat, dodger, "Stay"), Sidestep(scene, seat, dodger, attacker)]


class Sidestep(Move):
    key = "sidestep"
    label = "Step away"
    reminder = "One hex, and it provokes nothing."

    def __init__(self, scene: Battle, seat: Seat, actor: Fighter, attacker: Fighter) -> None:
        super().__init__(scene, seat, actor)
        self.attacker = attacker

    def hindrance(self) -> str | None:
        apart = self.scene.fight.ground.gap(self.actor.id, self.attacker.id)
        return "Already out of reach." if apart else None

    def resolve(self, choice: Choice) -> None:
        ground, actor, attacker = self.scene.fight.ground, self.actor, self.attacker
        ground.put_at(
            actor.id, attacker.id, 0 if ground.share_space(actor.id, attacker.id) else NEAR
        )
        self.scene.tell("move", f"{actor.tag} steps away from {attacker.tag}.")
