"""How a forecast plays the GM's game."""

from rulesets.core.actions.moving import Approach, Walk
from rulesets.core.actions.turns import MOVE
from rulesets.core.combatant import GM
from rulesets.core.options import Choice
from rulesets.core.tactic import Play, Tactic
from rulesets.custom.deeds import MakeRoll
from rulesets.custom.fighter import ACTION, Fighter


class FirstAttack(Tactic):
    does = (
        "Everyone goes for the nearest enemy, with the first of the game’s rolls that deals "
        "damage and can reach.",
        "If the first such roll can’t reach, they move closer first.",
    )
    leaves_out = ("No one heals, uses an item, gives a condition or runs away.",)

    def play(self, actor: Fighter) -> Play | None:
        enemies = self.enemies_of(actor)
        if not enemies or not actor.left.get(ACTION) or actor.helpless():
            return None
        for key, roll in actor.rules.rolls.items():
            if not (roll.aim and roll.amount and roll.effect == "harm"):
                continue
            attack = MakeRoll(self.scene, GM, actor, key)
            if attack.refusal_against(enemies[0]):
                if move := self._close_on(actor, enemies[0]):
                    return move
            elif not attack.hindrance():
                return attack, Choice(enemies[0].id)
        return None

    def _close_on(self, actor: Fighter, enemy: Fighter) -> Play | None:
        ground = self.scene.fight.ground
        if not actor.left.get(MOVE):
            return None
        if not ground.is_map:
            return Approach(self.scene, GM, actor), Choice(enemy.id)
        walk, there = Walk(self.scene, GM, actor), ground.spots[enemy.id]
        nearer = [
            s for s in walk.routes if 0 < s.distance(there) < ground.distance(actor.id, enemy.id)
        ]
        if not nearer:
            return None
        return walk, Choice(min(nearer, key=there.distance).key)
