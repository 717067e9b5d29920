"""A table with a hex map, drawn as text.

    board = Board('''
        M . ~ 1 .
         . # . R? .
        . . + . .
    ''', mara(), raider()).start()
    board.do("mara", "walk", board.hex(1))

Hexes are parted by spaces, and odd rows sit half a hex to the right. A hex may hold several signs:

    .  open      ~  difficult    #  wall    +  partial cover    =  total cover    ?  fog
    A letter is the combatant whose name starts with it. A digit marks a hex to refer to.

A drawing smaller than the least map is filled out with walls.
"""

from rulesets.core.ground.hexes import Hex
from rulesets.core.ground.hexmap import HexMap
from rulesets.core.ground.terrain import MIN_SIDE, Cell, Terrain
from tests.rulesets.table import Table

CELLS = {"~": Cell.DIFFICULT, "#": Cell.WALL, "+": Cell.PARTIAL_COVER, "=": Cell.TOTAL_COVER}


def read(drawing):
    """The terrain, and where each letter and digit is."""
    rows = [line.split() for line in drawing.strip().splitlines()]
    terrain = Terrain.blank(max(MIN_SIDE, *map(len, rows)), max(MIN_SIDE, len(rows)))
    terrain.paint(list(terrain.hexes()), Cell.WALL)
    marks = {}
    for row, hexes in enumerate(rows):
        for column, signs in enumerate(hexes):
            spot = Hex.at(column, row)
            terrain.paint([spot], next((CELLS[s] for s in signs if s in CELLS), Cell.OPEN))
            terrain.set_fog([spot], "?" in signs)
            marks |= {sign.lower(): spot for sign in signs if sign.isalnum()}
    return terrain, marks


class Board(Table):
    def __init__(self, drawing, *combatants, **settings):
        super().__init__(*combatants, **settings)
        terrain, self.marks = read(drawing)
        initials = [combatant.id[0] for combatant in combatants]
        assert len(set(initials)) == len(initials), "Two names start with the same letter."
        with self.editing() as scene:
            spots = {combatant.id: self.marks[combatant.id[0]] for combatant in combatants}
            scene.fight.ground = HexMap(terrain=terrain, spots=spots)
            scene.follow_fog()

    def hex(self, mark):
        """The key of a digit's hex, or of the hex where a letter began."""
        return self.marks[str(mark).lower()].key

    def mark_of(self, who):
        """The digit that someone stands on, else the letter that began there, else None."""
        spot = self.fight.ground.spots[who]
        mark = min((mark for mark, at in self.marks.items() if at == spot), default=None)
        return int(mark) if mark and mark.isdigit() else mark and mark.upper()

    def way(self, who, mark, seat=None):
        """The target of a move to a marked hex, or None where it can't be reached."""
        targets = self.option(who, "walk", seat).targets()
        return next((target for target in targets if target.id == self.hex(mark)), None)
