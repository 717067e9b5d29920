"""A move, taken a hex at a time so that enemies can answer it on the way."""

from typing import ClassVar, NamedTuple

from rulesets.core.combatant import Seat
from rulesets.core.events import counted
from rulesets.core.options import Choice, Option
from rulesets.core.steps import Question, Step
from rulesets.nowhere_land.battle import Battle
from rulesets.nowhere_land.blow import AskFreeAttack
from rulesets.nowhere_land.fighter import Fighter
from rulesets.nowhere_land.gait import gait
from rulesets.nowhere_land.moves import Move
from rulesets.nowhere_land.position import melee_reach, out_of_range


class Leg(NamedTuple):
    waypoint: str
    cost: int
    hexes: int = 1


def watchers(scene: Battle, mover: Fighter) -> list[Fighter]:
    """The enemies who could punish a careless move. One may walk away from the prone."""
    if mover.retreated or mover.hidden or not scene.applies("opportunity"):
        return []
    return [
        enemy
        for enemy in scene.combatants
        if enemy.side is not mover.side
        and not (enemy.hidden or enemy.helpless() or enemy.has("prone") or enemy.has("defending"))
    ]


def provoked(scene: Battle, mover: Fighter, waypoint: str) -> list[Fighter]:
    """Those whose reach this step would leave."""
    within = [
        enemy
        for enemy in watchers(scene, mover)
        if not out_of_range(scene, enemy, mover, "reach" if melee_reach(enemy) > 1 else "close")
    ]
    with scene.fight.ground.trying(mover.id, waypoint):
        return [enemy for enemy in within if scene.distance(enemy, mover) > melee_reach(enemy)]


class Travel(Step):
    kind: str = "nowhere_land.travel"
    tied_to_ground: ClassVar[bool] = True

    who: str
    legs: list[Leg]
    # With no map there are no hexes to count, so the move says what it was.
    told_as: str = ""
    # Being knocked down on the way ends a move that began upright.
    crawling: bool = False
    # Each enemy gets one chance of each kind in a move.
    passed: list[str] = []
    approached: list[str] = []

    def involves(self) -> set[str]:
        return {self.who}

    def run(self, scene: Battle) -> None:
        mover, hexes = scene.get(self.who), 0
        asked: list[Question] = []
        while self.legs and not asked:
            if gait(scene, mover).rooted or (mover.has("prone") and not self.crawling):
                scene.tell("move", f"{mover.tag} gets no further.")
                return
            asked = self._opportunities(scene, mover)
            if not asked:
                hexes += self.legs[0].hexes
                asked = self._step(scene, mover, self.legs.pop(0))
        if hexes:
            scene.tell(
                "move", f"{mover.tag} {self.told_as or 'moves ' + counted(hexes, 'hex', 'hexes')}."
            )
        scene.push(*asked, *([self] if self.legs else []))

    def _opportunities(self, scene: Battle, mover: Fighter) -> list[Question]:
        enemies = provoked(scene, mover, self.legs[0].waypoint)
        fresh = [enemy.id for enemy in enemies if enemy.id not in self.passed]
        self.passed += fresh
        return [AskFreeAttack(who=key, target=mover.id, cause="opportunity") for key in fresh]

    def _step(self, scene: Battle, mover: Fighter, leg: Leg) -> list[Question]:
        self.approached += [
            e.id for e in scene.enemies_beside(mover) if e.id not in self.approached
        ]
        scene.place(mover, leg.waypoint)
        mover.movement = max(mover.movement - leg.cost, 0)
        mover.hexes_moved += leg.hexes
        met = [enemy.id for enemy in scene.enemies_beside(mover) if enemy.id not in self.approached]
        self.approached += met
        return [] if mover.hidden else [AskOnApproach(who=key, mover=mover.id) for key in met]


class AskOnApproach(Question):
    kind: str = "nowhere_land.approach"

    mover: str

    def involves(self) -> set[str]:
        return {self.who, self.mover}

    def text(self, scene: Battle) -> str:
        return f"{scene.get(self.mover).tag} comes within reach of {scene.get(self.who).tag}."

    def answers(self, scene: Battle, seat: Seat) -> list[Option]:
        who, mover = scene.get(self.who), scene.get(self.mover)
        return [ActNow(scene, seat, who, mover), *scene.free_attacks(seat, who, mover, "approach")]

    def default(self, legal: list[Option]) -> Option:
        return legal[-1]


class ActNow(Move):
    key = "act_now"
    label = "Take the turn now"
    reminder = "Action on Movement: your whole turn for this round, before they go on."

    def __init__(self, scene: Battle, seat: Seat, actor: Fighter, mover: Fighter) -> None:
        super().__init__(scene, seat, actor)
        self.mover = mover

    def hindrance(self) -> str | None:
        if not self.scene.applies("interruption"):
            return "Action on Movement is switched off."
        if self.actor.id in self.scene.fight.order.acted:
            return "This round's turn is already taken."
        return None if self.mover.can_fight else "They are already down."

    def resolve(self, choice: Choice) -> None:
        self.scene.tell("action", f"{self.actor.tag} acts as {self.mover.tag} closes in.")
        self.scene.interrupt(self.actor)
