"""Whatever is offered is played, at random, and the fight must hold together.

`--fights N` plays more of them. Every run plays the same fights in the same order.
"""

import json
import random
from collections import Counter

from campaign.chronicle.deltas import deltas_between
from combat.models import Encounter
from rulesets.core import engine, offers, roster
from rulesets.core.combatant import GM, Side
from rulesets.core.dice import RandomDice
from rulesets.core.orders.handoff import HandOffOrder
from rulesets.core.orders.rolled import RolledOrder
from rulesets.core.refusal import Refusal
from rulesets.core.tools.flow import CarryOn, End
from rulesets.nowhere_land.game import NOWHERE_LAND
from tests.rulesets.random_play import casting, choosing, invariants
from tests.rulesets.table import fight_options

COMMANDS = 25
# The one value that the inputs' own limits can't rule out.
BAD_INPUT = "That hex is a wall."


class Playing:
    """A fight that is saved and loaded at each step, with the chronicle's deltas kept."""

    def __init__(self, seed, taken):
        self.chance, self.dice, self.taken = random.Random(seed), RandomDice(seed), taken
        self.rules = casting.house_rules(self.chance)
        fight = NOWHERE_LAND.new_fight()
        fight.order = HandOffOrder() if seed % 5 == 0 else RolledOrder()
        fight.ground = casting.ground(self.chance)
        self.scene = NOWHERE_LAND.open(fight, self.rules, self.dice)
        self.record, self.states, self.deltas = Encounter(state={}), [{}], []
        self.hidden = set()

    def join(self, number, side):
        newcomer = casting.stranger(self.chance, number, side)
        roster.join(self.scene, [newcomer], self.chance.choice([0, 0, 0, 1, 3]))

    def mount(self, rider):
        if rider.can_fight and not rider.sheet.is_mount:
            engine.perform(self.scene, GM, engine.Command(rider.id, "give_mount"))
            mount = self.scene.get(rider.riding)
            mount.sheet.can_fly = self.chance.random() < 0.3
            mount.sheet.wounds = self.chance.choice([0, 4])

    def command(self):
        scene, chance = self.scene, self.chance
        if not (play := choosing.pick(chance, scene, self.taken)):
            return
        choice = engine.read_choice(play.option, play.command)
        invariants.check_offer(scene, play, choice, every_option=chance.random() < 0.15)
        try:
            engine.perform(scene, play.seat, play.command)
        except Refusal as refusal:
            assert str(refusal) == BAD_INPUT, f"{play.command} was offered, and refused."
        else:
            self.taken[type(play.option)] += 1

    def commit(self):
        scene = self.scene
        engine.settle(scene)
        invariants.check_reports(scene, self.hidden)
        saved, records = scene.fight.save()
        state = {"fight": saved, "records": records}
        if self.chance.random() < 0.2:
            # A database may keep an object's keys in any order.
            state = json.loads(json.dumps(state, sort_keys=True))
        fight = NOWHERE_LAND.fight.load(state["fight"], state["records"])
        assert fight == scene.fight, "Saving and loading changed the fight."
        self.scene = NOWHERE_LAND.open(fight, self.rules, self.dice)
        self.hidden = invariants.hidden_in(scene)
        invariants.check_state(self.scene)
        invariants.check_picture(self.scene)
        fields = dict.fromkeys(("deleted", *Encounter.tracked_fields))
        before, after = ({**fields, "state": side} for side in (self.states[-1], state))
        self.deltas += deltas_between(self.record, before, after)
        self.states.append(state)

    def undo_everything(self):
        self.record.state = json.loads(json.dumps(self.states[-1]))
        for delta in reversed(self.deltas):
            delta.put(self.record, "before")
        return self.record.state


def play_a_fight(seed, taken):
    playing = Playing(seed, taken)
    chance = playing.chance
    for number, side in enumerate([Side.PARTY, Side.FOES, *chance.choices(list(Side), k=2)]):
        playing.join(number, side)
    if chance.random() < 0.4:
        playing.mount(chance.choice(playing.scene.combatants))
    playing.commit()
    start, playing.deltas = playing.states[-1], []
    for step in range(COMMANDS):
        roll = chance.random()
        if roll < 0.015:
            playing.join(10 + step, chance.choice(list(Side)))
        elif roll < 0.025:
            roster.change_ground(playing.scene, casting.ground(chance))
        else:
            playing.command()
        playing.commit()
    if playing.scene.fight.phase != "setup":
        engine.perform(playing.scene, GM, engine.Command(offers.WHOLE_FIGHT, "end"))
        taken[End] += 1
        playing.commit()
        assert playing.scene.fight.stack == []
        assert '"dropped"' not in json.dumps(playing.states[-1])
    assert playing.undo_everything() == start


def test_fights_of_random_commands_hold_together_and_leave_no_option_untried(request):
    taken = Counter()
    for seed in range(request.config.getoption("fights")):
        try:
            play_a_fight(seed, taken)
        except Exception as failure:
            failure.add_note(f"In the fight with seed {seed}.")
            raise
    # Only an edit to a sheet, made outside the fight, calls for Carry on.
    assert {kind for kind in fight_options() | taken.keys() if not taken[kind]} == {CarryOn}
