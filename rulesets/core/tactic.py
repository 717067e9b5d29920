"""Playing a fight out with no one at the table, by a simple tactic and the real rules."""

from typing import Any, ClassVar

from rulesets.core.combatant import GM
from rulesets.core.engine import settle, withdraw
from rulesets.core.fight import Phase
from rulesets.core.offers import open_questions
from rulesets.core.options import Choice, Option
from rulesets.core.scene import Scene
from rulesets.core.steps import Question
from rulesets.core.tools.flow import Start

Play = tuple[Option, Choice]

MOST_ROUNDS = 50
# Guards against a tactic that spends nothing, in a round that therefore never ends.
MOST_PLAYS_EACH = 2000


class Tactic:
    """It is asked thousands of times a second, so it builds only the options that it wants."""

    # For the reader of a forecast, a sentence each: what everyone does, and what no one does.
    does: ClassVar[tuple[str, ...]]
    leaves_out: ClassVar[tuple[str, ...]]

    def __init__(self, scene: Any) -> None:
        self.scene = scene

    def play(self, actor: Any) -> Play | None:
        """The next legal thing that the acting combatant does, or None to end the turn."""
        raise NotImplementedError

    def answer(self, question: Question, legal: list[Option]) -> Play:
        option = question.default(legal)
        targets = [target.id for target in option.targets() or () if not target.refusal]
        return option, option.plain_choice(targets[0] if targets else "")

    def enemies_of(self, actor: Any) -> list[Any]:
        """Those still fighting, the nearest first."""
        scene = self.scene
        enemies = (c for c in scene.combatants if c.side is not actor.side and c.can_fight)
        return sorted(enemies, key=lambda enemy: scene.distance(actor, enemy))


def is_decided(scene: Scene[Any]) -> bool:
    return len({combatant.side for combatant in scene.combatants if combatant.can_fight}) < 2


def play_out(scene: Scene[Any], tactic: Tactic) -> None:
    """Play until one side alone can fight, or until the fight counts as a stalemate."""
    fight = scene.fight
    if fight.phase is Phase.SETUP:
        start = Start(scene, GM)
        start.perform(start.plain_choice())
    fight.phase = Phase.RUNNING
    last_round = fight.round + MOST_ROUNDS
    for _ in range(MOST_PLAYS_EACH * len(fight.combatants)):
        settle(scene)
        if fight.round > last_round or (fight.round and is_decided(scene)):
            return
        if questions := open_questions(fight):
            legal = [a for a in questions[0].answers(scene, GM) if a.obstacle() is None]
            play: Play | None = tactic.answer(questions[0], legal)
            withdraw(scene, questions[0])
        else:
            play = tactic.play(scene.acting) if scene.acting else None
        if play:
            play[0].perform(play[1])
        else:
            scene.end_turn()
