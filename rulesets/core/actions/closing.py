"""The move with which a tactic closes on someone, on a map or without one."""

from typing import Any

from rulesets.core.actions.moving import Approach, Walk
from rulesets.core.combatant import GM, Combatant
from rulesets.core.options import Choice
from rulesets.core.tactic import Play


def close_on(scene: Any, actor: Combatant, other: Combatant) -> Play | None:
    """None if there is nowhere to go."""
    ground = scene.fight.ground
    if not ground.is_map:
        return Approach(scene, GM, actor), Choice(other.id)
    walk, goal = Walk(scene, GM, actor), ground.spots[other.id]
    best = min((spot for spot in walk.routes if spot != goal), key=goal.distance, default=None)
    return (walk, Choice(best.key)) if best else None
