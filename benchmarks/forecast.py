"""The CPU time of a forecast of four against four, in every game.

Run it with `python -m benchmarks.forecast [GAME ...]`. It prints figures and judges none of them.
"""

import sys
import time
from itertools import cycle, islice

from rulesets.core.combatant import Side
from rulesets.core.dice import RandomDice
from rulesets.core.forecast import FIGHTS, Simulation, Snapshot, Tally
from rulesets.core.game import Game
from rulesets.core.roster import join
from rulesets.games import GAMES

SEED = 1


def four_against_four(game: Game) -> Snapshot:
    """The same four of the game's own foes on each side, since an even fight is a long one."""
    scene = game.open(game.new_fight(), {}, RandomDice(SEED))
    middle = max(len(game.bestiary) // 2 - 2, 0)
    creatures = [one.as_foe(game.creature) for one in game.bestiary[middle : middle + 4]]
    for side in Side:
        for number, creature in enumerate(islice(cycle(creatures), 4)):
            key = f"{side}{number}"
            join(scene, [game.enlist(creature, key, side, is_character=side is Side.PARTY)])
    return Snapshot.of(scene)


def measure(game: Game) -> None:
    snapshot, tally = four_against_four(game), Tally()
    start = time.process_time()
    simulation = Simulation(game, snapshot, SEED)
    while tally.fights < FIGHTS:
        simulation.add_fight(tally)
    seconds = time.process_time() - start
    rounds = sum(tally.rounds.elements()) / max(tally.rounds.total(), 1)
    print(
        f"{game.name:16} {seconds:5.1f} s for {FIGHTS:,} fights of {rounds:.1f} rounds: "
        f"{tally.wins} won, {tally.losses} lost, {tally.stalemates} cut off"
    )


if __name__ == "__main__":
    for key in sys.argv[1:] or GAMES:
        measure(GAMES[key].under({}))
