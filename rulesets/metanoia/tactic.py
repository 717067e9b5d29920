from typing import Any, ClassVar

from rulesets.core.actions.turns import MOVE
from rulesets.core.combatant import GM
from rulesets.core.options import Choice
from rulesets.core.tactic import Play, Tactic
from rulesets.metanoia.fighter import RESOLUTION, Fighter
from rulesets.metanoia.movement import Move, PressOn
from rulesets.metanoia.resolutions import Resolution, Stabilise, Strike, UseAbility


class CloseAndStrike(Tactic):
    does: ClassVar[tuple[str, ...]] = (
        "Everyone attacks the nearest enemy with their best die that costs no Strain, and closes "
        "in when nothing reaches.",
        "Everyone resists, and rolls only their free dice.",
        "Boons and complications all go to Magnitude.",
        "The party stabilises its dying.",
    )
    leaves_out: ClassVar[tuple[str, ...]] = (
        "No one spends Strain on dice or abilities.",
        "No one donates dice, shifts Tempo, uses items or flees.",
    )

    def __init__(self, scene: Any) -> None:
        super().__init__(scene)
        scene.fight.order.keep_to_list = True
        self.leave_to_habit()

    def is_dying(self, combatant: Fighter) -> bool:
        return combatant.sheet.is_dying

    def play(self, actor: Fighter) -> Play | None:
        scene, may_act = self.scene, actor.left.get(RESOLUTION)
        if actor.is_out or not (may_act or actor.left.get(MOVE)):
            return None
        friends = [] if actor.is_foe else scene.combatants
        dying = [c for c in friends if c.last_round and not c.is_foe]
        if may_act and (patient := next((c for c in dying if scene.share_zone(actor, c)), None)):
            return Stabilise(scene, GM, actor), Choice(patient.id)
        enemies = self.enemies_of(actor)
        if may_act and enemies and (play := self._attack(actor, enemies[0])):
            return play
        goal = next(iter(enemies or dying), None)
        if goal is None or scene.share_zone(actor, goal):
            return None
        if actor.left.get(MOVE):
            move = Move(scene, GM, actor)
            return move, move.plain_choice(goal.id)
        return (PressOn(scene, GM, actor), Choice()) if may_act else None

    def _attack(self, actor: Fighter, enemy: Fighter) -> Play | None:
        own = (self.scene, GM, actor)
        attacks: list[Resolution] = [
            *(UseAbility(*own, key) for key in actor.sheet.abilities),
            *(Strike(*own, key) for key in (*actor.weapons, "")),
        ]
        for attack in sorted(attacks, key=lambda attack: attack.die or actor.sheet.usual_die):
            if attack.is_attack and not attack.price and not attack.refusal_against(enemy):
                return attack, attack.plain_choice(enemy.id)
        return None
