from typing import ClassVar

from rulesets.core.actions.turns import MOVE
from rulesets.core.combatant import GM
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

    def play(self, actor: Fighter) -> Play | None:
        enemies = self.enemies_of(actor)
        if actor.is_out or not enemies:
            return None
        scene, enemy = self.scene, enemies[0]
        may_act = actor.left.get(RESOLUTION)
        if may_act and (play := self._rescue(actor) or self._attack(actor, enemy)):
            return play
        if scene.share_zone(actor, enemy):
            return None
        if actor.left.get(MOVE):
            move = Move(scene, GM, actor)
            return move, move.plain_choice(enemy.id)
        press_on = PressOn(scene, GM, actor)
        return (press_on, press_on.plain_choice()) if may_act else None

    def _rescue(self, actor: Fighter) -> Play | None:
        for ally in () if actor.is_foe else self.scene.combatants:
            if not ally.is_foe and ally.sheet.is_dying and self.scene.share_zone(actor, ally):
                stabilise = Stabilise(self.scene, GM, actor)
                return stabilise, stabilise.plain_choice(ally.id)
        return None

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
