"""The d6 that the dying roll as each of their turns starts."""

from fractions import Fraction

from rulesets.core.combatant import Seat
from rulesets.core.options import Choice, Odds, Option, Preview
from rulesets.core.steps import Question
from rulesets.nowhere_land.battle import Battle


class AskDyingRoll(Question):
    kind: str = "nowhere_land.dying"

    def text(self, scene: Battle) -> str:
        return f"{scene.get(self.who).tag} is dying."

    def answers(self, scene: Battle, seat: Seat) -> list[Option]:
        return [DyingRoll(scene, seat, scene.get(self.who))]


class DyingRoll(Option):
    key = "dying"
    label = "Roll for your life"
    reminder = "6 is stable, 1 is death, and anything else is another turn of waiting."
    rolls = True

    def refusal(self) -> str | None:
        return None if self.actor.is_dying else "No longer dying."

    def preview(self, choice: Choice) -> Preview:
        return Preview(
            "1d6", odds=[Odds(end, Fraction(1, 6)) for end in ("to stabilise", "to die")]
        )

    def perform(self, choice: Choice) -> None:
        roll = self.scene.roll(self.actor, choice, 1)
        self.actor.sheet.stable, self.actor.sheet.dead = roll.total == 6, roll.total == 1
        outcome = {6: "is stable, though unconscious", 1: "dies"}.get(roll.total, "is still dying")
        self.scene.tell("down", f"{self.actor.tag} rolls {roll.total} and {outcome}.", roll=roll)
