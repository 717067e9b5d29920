"""Every game's tactic, on the random casts and grounds of the other contract tests."""

import random

from rulesets.core.combatant import Side
from rulesets.core.dice import RandomDice
from rulesets.core.forecast import Simulation, Snapshot, Tally
from rulesets.core.roster import join
from rulesets.core.tactic import is_decided, play_fates, play_out
from tests.rulesets.contract.kit import casting_for, every_game, ground


def random_simulation(game, seed):
    chance, casting = random.Random(seed), casting_for(game)
    house_rules = casting.house_rules(chance)
    game = game.under(house_rules)
    scene = game.open(game.new_fight(), house_rules, RandomDice(seed))
    scene.fight.ground = ground(chance, game)
    for number, side in enumerate([Side.PARTY, Side.FOES] * 2):
        join(scene, [casting.stranger(chance, game, number, side)])
    if prepare := getattr(casting, "prepare", None):
        prepare(chance, scene)
    return Simulation(game, Snapshot.of(scene), seed)


@every_game
def test_a_quiet_fight_ends_exactly_as_a_told_one(game):
    for seed in range(25):
        simulation = random_simulation(game, seed)
        quiet, told = simulation.scene(0), simulation.scene(0)
        told.quiet = False
        for scene in (quiet, told):
            play_out(scene, simulation.game.tactic(scene))
        assert told.reports
        assert not quiet.reports
        # Only a told fight keeps score for its summary.
        quiet.fight.tally = told.fight.tally
        assert (quiet.fight.save(), quiet.pools) == (told.fight.save(), told.pools), seed


@every_game
def test_no_one_is_left_dying_after_a_decided_fight(game):
    for seed in range(25):
        simulation = random_simulation(game, seed)
        scene = simulation.scene(1)
        tactic = simulation.game.tactic(scene)
        play_out(scene, tactic)
        if is_decided(scene):
            play_fates(scene, tactic)
            assert not [c.id for c in scene.combatants if not c.is_foe and "Dying" in c.states()]


@every_game
def test_a_fight_leaves_no_mark_on_the_next(game):
    simulation, first, again = random_simulation(game, 3), Tally(), Tally()
    for tally in (first, again):
        for _ in range(4):
            simulation.add_fight(tally)
    assert first == again
