"""Puts a fight on a map that is drawn as in tests/rulesets/board.py."""

from campaign.chronicle.changes import changing
from combat.table import playing
from rulesets.core.ground.hexmap import HexMap
from tests.rulesets.board import read


def lay_map(fight, drawing):
    """Everyone stands on their name's first letter. Returns each letter's and digit's hex."""
    terrain, marks = read(drawing)
    with changing(fight.gm, "lay-map") as change, playing(change, fight.id) as table:
        spots = {each.id: marks[each.name[0].lower()] for each in table.scene.combatants}
        table.fight.ground = HexMap(terrain=terrain, spots=spots)
        table.scene.follow_fog()
    return {mark: spot.key for mark, spot in marks.items()}
