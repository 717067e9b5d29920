"""How a forecast plays."""

from typing import ClassVar

from rulesets.core.actions.closing import close_on
from rulesets.core.combatant import GM
from rulesets.core.options import Choice
from rulesets.core.tactic import Play, Tactic
from rulesets.mettle_threat.actions import plain
from rulesets.mettle_threat.actions.attack import Attack
from rulesets.mettle_threat.actions.improvise import Stabilise
from rulesets.mettle_threat.field import ACTION
from rulesets.mettle_threat.fighter import Fighter
from rulesets.mettle_threat.monsters import Menace
from rulesets.mettle_threat.sheet import sides_of


class PressTheAttack(Tactic):
    does: ClassVar[tuple[str, ...]] = (
        "Characters attack the nearest monster with the best weapon in hand, or close on it.",
        "They stabilise a dying ally who is Close, defend with their better stat and test morale.",
        "Monsters go for whom their Priority names, and settle for anyone in reach.",
    )
    leaves_out: ClassVar[tuple[str, ...]] = (
        "No one casts a spell, uses an item, calls on a tag or runs away.",
        "Mettle and Threat are never spent, and a Weak Hit costs nothing.",
    )

    def play(self, actor: Fighter) -> Play | None:
        scene, enemies = self.scene, self.enemies_of(actor)
        if not (enemies and actor.can_fight and actor.left.get(ACTION)):
            return None
        if actor.has("grappled"):
            return plain.BreakFree(scene, GM, actor), Choice()
        if actor.has("prone"):
            return plain.StandUp(scene, GM, actor), Choice()
        return self._hunt(actor, enemies) if actor.is_foe else self._fight(actor, enemies[0])

    def _hunt(self, monster: Fighter, enemies: list[Fighter]) -> Play | None:
        menace = Menace(self.scene, GM, monster)
        favourite = menace.favourite or enemies[0]
        if menace.refusal_against(favourite) and (move := close_on(self, monster, favourite)):
            return move
        for prey in (favourite, *enemies):
            if not menace.refusal_against(prey):
                return menace, Choice(prey.id)
        return plain.MoveAgain(self.scene, GM, monster), Choice()

    def _fight(self, hero: Fighter, enemy: Fighter) -> Play | None:
        scene = self.scene
        for ally in scene.combatants:
            if ally.is_dying and not scene.range_to(hero, ally.id):
                return Stabilise(scene, GM, hero), Choice(ally.id, {"stat": "lore"})
        held = (Attack(scene, GM, hero, key) for key in hero.weapons_in_hand() or [""])
        attack = max(held, key=lambda attack: sides_of(attack.weapon.die))
        if attack.hindrance():
            reload = plain.Reload(scene, GM, hero)
            return None if reload.refusal() else (reload, Choice())
        if not attack.refusal_against(enemy):
            return attack, attack.plain_choice(enemy.id)
        return close_on(self, hero, enemy) or (plain.MoveAgain(scene, GM, hero), Choice())
