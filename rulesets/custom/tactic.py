"""How a forecast plays the GM's game."""

from rulesets.core.actions.closing import close_on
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
                if move := close_on(self, actor, enemies[0]):
                    return move
            elif not attack.hindrance():
                return attack, Choice(enemies[0].id)
        return None
