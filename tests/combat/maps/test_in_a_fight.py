"""Laying a map under a fight, and changing it there."""

from campaign.models import Campaign
from combat.maps.models import SavedMap
from rulesets.core.ground.hexes import Hex
from rulesets.core.ground.terrain import Cell, Terrain
from tests.combat.board.kit import lay_map
from tests.combat.kit import Fight, accepted
from tests.combat.maps.kit import refusal, terrain_of

YARD = """
    . . . . . .
     1 . A . . R
    . . . . . .
     . B . . . .
"""


def ground(fight):
    return fight.table.fight.ground


def spot_of(fight, name):
    return ground(fight).spots[fight.who(name).id]


def test_each_fight_takes_its_own_copy(maps, cellar, fight, gm):
    other = Fight(gm, "Another day")
    for each in (fight, other):
        accepted(maps.post("use", each.id, cellar.public_id))
    accepted(maps.paint(fight.id, "difficult", (0, 0)))
    accepted(maps.paint(cellar.public_id, "wall", (1, 0)))
    assert terrain_of(cellar).cells[0][:2] == ".#"
    maps.post("delete", cellar.public_id)
    assert [ground(each).terrain.cells[0][:2] for each in (fight, other)] == ["~.", ".."]


def test_a_fights_map_is_saved_as_a_copy(maps, fight):
    assert "no map" in refusal(maps.post("keep", fight.id, name="The Yard"))
    maps.post("use_blank", fight.id, width=12, height=8)
    maps.paint(fight.id, "total", (0, 0))
    assert "is in the library" in maps.post("keep", fight.id, name="The Yard").text
    maps.paint(fight.id, "open", (0, 0))
    assert SavedMap.objects.get(name="The Yard").terrain.cells[0][0] == Cell.TOTAL_COVER


def test_changing_the_ground_keeps_the_turn_and_undoes(maps, cellar, fight):
    lay_map(fight, YARD)
    before = fight.saved()
    accepted(maps.post("use", fight.id, cellar.public_id))
    assert ground(fight).terrain == Terrain.blank(12, 8)
    assert len(set(ground(fight).spots.values())) == 3
    accepted(maps.post("go_without", fight.id))
    assert (ground(fight).is_map, fight.acting) == (False, "Ash")
    assert maps.get("editor", fight.id).url == fight.url("fight")
    assert "no map" in refusal(maps.paint(fight.id, "wall", (0, 0)))
    accepted(fight.undo())
    accepted(fight.undo())
    assert fight.saved() == before


def test_whoever_is_walled_in_or_cut_off_steps_aside(maps, fight):
    lay_map(fight, YARD)
    stood = spot_of(fight, "Ash")
    accepted(maps.paint(fight.id, "wall", stood))
    assert spot_of(fight, "Ash").distance(stood) == 1
    accepted(maps.post("resize", fight.id, width=4, height=4))
    assert spot_of(fight, "Raider").distance(Hex.at(5, 1)) == 2
    assert ground(fight).terrain.contains(spot_of(fight, "Raider"))


def test_a_map_of_solid_wall_is_refused(maps, cellar, fight):
    lay_map(fight, YARD)
    before = fight.saved()
    maps.paint(cellar.public_id, "wall", *cellar.terrain.hexes())
    assert "nowhere to stand" in refusal(maps.post("use", fight.id, cellar.public_id))
    everywhere = ground(fight).terrain.hexes()
    assert "nowhere to stand" in refusal(maps.paint(fight.id, "wall", *everywhere))
    assert fight.saved() == before


def test_no_wall_goes_up_in_the_middle_of_a_move(maps, fight, player):
    marks = lay_map(fight, YARD.replace("A . . R", "A R . ."))
    walk = fight.command("walk") | {"target": marks["1"]}
    accepted(fight.post(player, fight.url("act"), **walk))
    assert "middle of a move" in refusal(maps.paint(fight.id, "wall", Hex.parse(marks["1"])))
    accepted(maps.paint(fight.id, "fog", (5, 3)))


def test_an_ended_fights_map_stays_as_it_was(maps, cellar, fight, gm):
    lay_map(fight, YARD)
    fight.do(gm, "end")
    assert "has ended" in refusal(maps.paint(fight.id, "wall", (0, 0)))
    assert "has ended" in refusal(maps.post("use", fight.id, cellar.public_id))
    assert "has ended" in refusal(maps.post("go_without", fight.id))


def test_a_game_without_maps_takes_none(gm, maps, cellar):
    Campaign.objects.update(game="metanoia")
    gm.campaign.refresh_from_db()
    fight = Fight(gm)
    assert "without maps" in refusal(maps.post("use_blank", fight.id, width=6, height=6))
    assert "without maps" in refusal(maps.post("use", fight.id, cellar.public_id))
    assert not ground(fight).is_map
