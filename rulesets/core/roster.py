"""Joining and leaving a fight, at any point of it."""

from typing import Any

from rulesets.core.combatant import Combatant
from rulesets.core.fight import MAX_COMBATANTS, Phase
from rulesets.core.groups import NEAR
from rulesets.core.refusal import Refusal
from rulesets.core.scene import Scene
from rulesets.core.steps import NextTurn


def join(scene: Scene[Any], newcomers: list[Combatant], gap: int = NEAR) -> None:
    """Bring combatants in, `gap` moves from the other side."""
    fight = scene.fight
    if fight.phase is Phase.ENDED:
        raise Refusal("This fight has ended.")
    if len(fight.combatants) + len(newcomers) > MAX_COMBATANTS:
        raise Refusal(f"A fight holds at most {MAX_COMBATANTS} combatants.")
    for newcomer in newcomers:
        if newcomer.id in fight.combatants:
            raise Refusal(f"{newcomer.name} is already in this fight.")
        newcomer.joined = fight.next_serial()
        _find_a_place(scene, newcomer, gap)
        fight.combatants[newcomer.id] = newcomer
        scene.tell("join", f"{newcomer.tag} joins the fight.")
    if fight.phase is not Phase.SETUP:
        fight.order.admit(scene, newcomers)


def _find_a_place(scene: Scene[Any], newcomer: Combatant, gap: int) -> None:
    ground = scene.fight.ground
    # Standing someone beside a hidden foe would give away where that foe is.
    seen = [c for c in scene.combatants if not c.hidden or newcomer.hidden]
    allies = [c for c in seen if c.side is newcomer.side]
    enemies = [c for c in seen if c.side is not newcomer.side]
    if gap == 0 and enemies:
        return ground.put_beside(newcomer.id, enemies[0].id)
    for ally in reversed(allies):
        nearest = min((ground.gap(ally.id, enemy.id) for enemy in enemies), default=gap)
        if nearest == gap or not newcomer.is_foe:
            return ground.put_beside(newcomer.id, ally.id)
    return ground.put_apart(newcomer.id, max(gap, NEAR))


def leave(scene: Scene[Any], leaver: Combatant) -> None:
    fight = scene.fight
    scene.tell("join", f"{leaver.tag} leaves the fight.")
    fight.stack = [step for step in fight.stack if leaver.id not in step.involves()]
    if scene.acting is leaver:
        scene.close_turn()
        fight.stack.insert(0, NextTurn())
    stand_down(scene, leaver)
    fight.order.dismiss(leaver)
    fight.ground.remove(leaver.id)
    del fight.combatants[leaver.id]
    if leaver.is_character:
        scene.departed.append(leaver)
    # What was timed by the leaver's turns would otherwise never end.
    for bearer in scene.combatants:
        for condition in bearer.sheet.conditions.values():
            if condition.until and condition.until.combatant == leaver.id:
                condition.until.combatant = bearer.id


def stand_down(scene: Scene[Any], combatant: Combatant) -> None:
    """Clear what only means something inside a fight."""
    scene.leaving(combatant)
    combatant.surprised = False
    for key, condition in list(combatant.sheet.conditions.items()):
        if not condition.outlasts_fight:
            combatant.remove_condition(key)
