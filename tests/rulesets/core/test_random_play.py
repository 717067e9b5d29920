"""Whatever is offered is played, at random, and the fight must hold together."""

import json
import random

import pytest

from rulesets.core import engine, offers
from rulesets.core.combatant import GM, Side
from rulesets.core.dice import RandomDice
from rulesets.core.fight import Phase
from rulesets.core.gear import free_hands
from rulesets.core.inputs import Number, Pick, Toggle
from rulesets.core.orders.handoff import HandOffOrder
from rulesets.core.orders.rolled import RolledOrder
from rulesets.core.picture import picture
from rulesets.nowhere_land.tables import ARMORS, SHIELDS, WEAPONS
from tests.rulesets.cast import someone
from tests.rulesets.table import Table, player

FIGHTS, STEPS = 5, 100
# In the names that players must never read: those behind an alias.
SECRET = "Truename"


def stranger(chance, number, side):
    traits = {
        "forma": chance.randint(0, 4),
        "martial_prowess": chance.randint(0, 5),
        "athletics": chance.randint(0, 3),
        "weapon": chance.choice(["", *WEAPONS]),
        "armor": chance.choice(["", "", *ARMORS]),
        "shield": chance.choice(["", "", *SHIELDS]),
        "carrying": [chance.choice(list(WEAPONS))],
        "real_dice": chance.random() < 0.2,
    }
    if side is Side.FOES:
        traits |= {"hidden": chance.random() < 0.3, "notable": chance.random() < 0.3}
        traits |= {"alias": "Shape", "habit": chance.choice(["", "", "default", "parry", "dodge"])}
    combatant = someone(f"C{number}", side, **traits)
    combatant.name = SECRET if combatant.is_foe else combatant.name
    return combatant


def fill_in(chance, entry):
    if isinstance(entry, Number):
        return str(chance.randint(max(entry.low, -3), min(entry.high, 4)))
    if isinstance(entry, Pick):
        return chance.choice(entry.choices)[0]
    if isinstance(entry, Toggle):
        return chance.choice(["on", ""])
    return entry.default or "Dazzled"


def play_offers(scene, seat):
    return [o for o in [*offers.question_offers(scene, seat), offers.turn_offer(scene, seat)] if o]


def pick_command(chance, scene):
    """Mostly the play of the moment, from the seat that it belongs to; sometimes a tool."""
    seat, pool = GM, play_offers(scene, GM)
    if pool and chance.random() < 0.85:
        offer = pool[0] if chance.random() < 0.9 else chance.choice(pool)
        if offer.actor and not offer.actor.is_foe and chance.random() < 0.8:
            seat = player(offer.actor.id)
            offer = next(iter(play_offers(scene, seat)), None)
    elif pool and scene.combatants and chance.random() < 0.9:
        offer = offers.combatant_offer(scene, GM, chance.choice(scene.combatants))
    else:
        offer = offers.fight_offer(scene, GM)
    waive = seat.is_gm and chance.random() < 0.1
    options = [
        option
        for option in (offer.options if offer else [])
        if option.key != "end" and (option.targets() != [] if waive else not option.obstacle())
    ]
    if not options:
        return None
    weights = [8 if option.rolls else 3 if option.key == "end_turn" else 1 for option in options]
    (option,) = chance.choices(options, weights)
    targets = [target.id for target in option.targets() or () if waive or not target.refusal]
    target = chance.choice(targets) if targets else ""
    asked = [i for i in option.open_inputs(target) if i.key == "name" or chance.random() < 0.3]
    values = {entry.key: fill_in(chance, entry) for entry in asked}
    command = engine.Command(offer.stamp, option.key, target, values, waive=waive)
    preview = option.preview(engine.read_choice(option, command)).seen_by(seat)
    assert all(0 <= odds.chance <= 1 for odds in preview.odds)
    text = scene.words(offer.question.text(scene), seat.is_gm) if offer.question else ""
    assert seat.is_gm or SECRET not in repr([text, preview, option.label, option.targets()])
    return seat, command


def check(table, scene):
    fight = scene.fight
    assert table.fight == fight, "Saving and loading changed the fight."
    for combatant in scene.combatants:
        assert all(0 <= track.value <= track.capacity for track in combatant.tracks())
        assert free_hands(combatant.gear) >= 0
        assert combatant.movement >= 0
    if fight.phase is Phase.RUNNING:
        open_to_gm = [option for offer in play_offers(scene, GM) for option in offer.options]
        assert any(option.obstacle() is None for option in open_to_gm), "A dead end."
    assert len(picture(scene, for_gm=True).figures) == len(fight.combatants)
    shown = picture(scene, for_gm=False)
    assert {f.id for f in shown.figures} == {c.id for c in scene.combatants if not c.hidden}
    assert SECRET not in repr([shown, [report.players for report in scene.reports]])


def play(seed, order):
    chance, dice = random.Random(seed), RandomDice(seed)
    switches = ("minimum_wound", "prone_can_dodge", "brace_costs_action")
    rules = {key: chance.random() < 0.5 for key in switches}
    rules |= {"reactions": chance.choice(["one", "each"]), "points_per_success": 1 + seed % 4}
    sides = [Side.PARTY, Side.PARTY, Side.FOES, Side.FOES, chance.choice(list(Side))]
    cast = [stranger(chance, number, side) for number, side in enumerate(sides)]
    table = Table(*cast, order=order(), gap=chance.choice([0, 0, 1, 3]), **rules)
    for step in range(STEPS):
        with table.editing(dice) as scene:
            if picked := pick_command(chance, scene):
                engine.perform(scene, *picked)
        check(table, scene)
        if chance.random() < 0.03:
            newcomer = stranger(chance, 10 + step, chance.choice(list(Side)))
            table.join(newcomer, gap=chance.choice([0, 1, 3]), dice=dice)
    return table


@pytest.mark.parametrize("order", [RolledOrder, HandOffOrder])
@pytest.mark.parametrize("seed", range(FIGHTS))
def test_a_fight_of_random_commands_holds_together(seed, order):
    table = play(seed, order)
    assert table.fight.round >= 1
    table.gm("end")
    assert table.fight.stack == []
    assert '"dropped"' not in json.dumps(table.fight.save())
