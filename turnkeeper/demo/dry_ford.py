"""The demo's map: a road crosses a dry riverbed, by a ruined toll house and a bank of reeds."""

from rulesets.core.ground.terrain import Terrain

NAME = "The Dry Ford"
CELLS = """
##c.....~~~..ccc~c
#c...C..~~~...c~cc
c.......~~~~..cc~c
...c.....~C~...c..
......c..~~~......
..................
..................
.c....c..~~...c...
....C...~~~.......
c......~~~~..##.##
#c.....~C~..c#...#
##c...~~~~...#.c..
"""
FOG = """
.............fffff
............ffffff
.............fffff
..............ffff
................ff
"""


def terrain() -> Terrain:
    cells, fog = CELLS.split(), FOG.split()
    return Terrain(cells=cells, fog=fog + ["." * len(cells[0])] * (len(cells) - len(fog)))
