import pytest

from rulesets.core.refusal import Refusal
from tests.rulesets.cast import mara, raider
from tests.rulesets.nowhere_land.test_mounts import (
    boxes,
    close_in,
    field,
    horse,
    on_both_grounds,
    riding,
)
from tests.rulesets.table import Table, d6


def aloft(on_map=False, altitude=6, **traits):
    table = field(on_map, mara(can_fly=True, **traits), raider())
    table.do("mara", "fly", altitude=altitude)
    return table


def test_only_a_flier_changes_altitude_and_it_costs_nothing():
    assert "fly" not in Table(mara(), raider()).start().legal("mara")
    table = aloft()
    assert (table["mara"].movement, table["mara"].major, table["mara"].minor) == (6, True, True)
    assert [figure.altitude for figure in table.picture(for_gm=False).figures] == [6, 0]


@on_both_grounds
def test_height_counts_as_distance(on_map):
    table = aloft(on_map)
    close_in(table)
    with pytest.raises(Refusal, match="too far down"):
        table.do("mara", "attack:long-sword", "raider")
    assert table.option("mara", "attack:long-sword").targets()[0].hint == "Adjacent, 6 hexes down"


@on_both_grounds
def test_climbing_out_of_reach_provokes(on_map):
    table = aloft(on_map, altitude=1)
    close_in(table)
    assert table.preview("mara", "fly", altitude=4).notes == ["20 feet up. Provokes Raider."]
    table.do("mara", "fly", altitude=4)
    assert (table.asked, table["mara"].altitude) == (["raider"], 1)
    table.do("raider", "decline")
    assert table["mara"].altitude == 4


@on_both_grounds
@pytest.mark.parametrize(("altitude", "dice"), [(6, "5d6"), (7, "3d6")])
def test_a_shot_at_a_flier_beyond_close_range_loses_two_dice(on_map, altitude, dice):
    table = field(on_map, mara(weapon="Shortbow"), raider(can_fly=True))
    close_in(table)
    table.gm("altitude", "raider", altitude=altitude)
    assert table.preview("mara", "attack:shortbow", "raider").dice == dice
    table.gm("altitude", "mara", altitude=1)
    table.gm("altitude", "raider", altitude=12)
    assert table.preview("mara", "attack:shortbow", "raider").dice == "5d6"


@on_both_grounds
def test_a_dive_adds_three_and_costs_the_next_turn(on_map):
    table = aloft(on_map)
    close_in(table)
    assert "dive" not in boxes(table, "attack:long-sword")
    table.do("mara", "fly", altitude=1)
    table.do("raider", "decline")
    table.do("mara", "attack:long-sword", "raider", dice=d6(5, 14), dive=True)
    table.do("raider", "take")
    assert table["raider"].sheet.wounds == 3 + 3 - 1
    assert "fly" not in table.legal("mara")
    table.next(2)
    table.do("raider", "decline")
    flier = table["mara"]
    assert (flier.altitude, flier.major, flier.minor, flier.movement) == (6, False, False, 0)
    table.next(2)
    assert "fly" in table.legal("mara")
    assert table["mara"].major


@pytest.mark.parametrize("condition", ["stunned", "prone", "restrained"])
def test_a_flier_who_is_stopped_falls_whatever_the_armor(condition):
    table = aloft(altitude=7, armor="Plate")
    table.gm("add_condition", "mara", condition=condition)
    flier = table["mara"]
    assert (flier.altitude, flier.sheet.wounds, flier.has("prone")) == (0, 3, True)


def test_a_flier_who_is_down_falls():
    table = aloft()
    table.gm("harm", "mara", amount=8)
    assert table["mara"].altitude == 0
    assert "Mara falls 30 feet." in table.told()


@pytest.mark.parametrize(("feet", "wounds"), [(9, 0), (10, 1), (29, 2), (100, 10), (500, 10)])
def test_a_fall_by_the_gms_word(feet, wounds):
    table = Table(mara(wounds_override=20), raider()).start()
    table.gm("fall", "mara", feet=feet)
    assert (table["mara"].sheet.wounds, table["mara"].has("prone")) == (wounds, wounds > 0)


@on_both_grounds
def test_a_flying_mount_lifts_its_rider_and_both_fall(on_map):
    table = riding(on_map, mount=horse(can_fly=True))
    table.do("mara", "fly", altitude=4)
    assert (table["mara"].altitude, table["horse"].altitude) == (4, 4)
    assert table.option("mara", "dismount").hindrance() == "Land first."
    table.gm("add_condition", "horse", condition="stunned")
    for faller in (table["mara"], table["horse"]):
        assert (faller.altitude, faller.sheet.wounds, faller.has("prone")) == (0, 2, True)
    assert table["mara"].riding == ""


def test_a_rider_with_wings_stays_up_when_the_mount_goes_down():
    table = riding(rider=mara(can_fly=True), mount=horse(can_fly=True))
    table.do("mara", "fly", altitude=4)
    table.gm("harm", "horse", amount=5)
    assert (table["mara"].altitude, table["mara"].sheet.wounds) == (4, 0)


def after_a_dive(mounted):
    """Mara has dived to the ground and missed, and it is still her turn."""
    table = riding(mount=horse(can_fly=True)) if mounted else aloft()
    table.gm("altitude", "mara", altitude=4)
    close_in(table)
    table.next(2)
    table.do("mara", "fly", altitude=0)
    while table.asked:
        table.do("raider", "decline")
    table.do("mara", "attack:long-sword", "raider", dice=d6(5, 11), dive=True)
    return table


@pytest.mark.parametrize("mounted", [False, True])
def test_a_diver_who_is_held_stays_down_and_keeps_the_turn(mounted):
    table = after_a_dive(mounted)
    table.next()
    table.do("raider", "grapple", "mara", dice=d6(3, 15))
    table.do("mara", "give_way")
    table.next()
    assert "break_free" in table.legal("mara")
    assert (table["mara"].altitude, table["mara"].has("regaining_altitude")) == (0, False)


def test_a_diver_whose_mount_is_killed_keeps_the_turn():
    table = after_a_dive(mounted=True)
    table.next()
    table.gm("harm", "horse", amount=5)
    table.do("mara", "keep_feet", dice=d6(4, 20))
    table.next()
    assert (table.acting, table["mara"].major) == ("mara", True)


@pytest.mark.parametrize(("mounted", "way_down"), [(False, "drop_prone"), (True, "dismount")])
def test_a_diver_cannot_choose_to_stay_down(mounted, way_down):
    with pytest.raises(Refusal, match="regaining altitude"):
        after_a_dive(mounted).do("mara", way_down)


@pytest.mark.parametrize(
    ("can_fly", "altitude", "reaches"), [(True, 1, True), (True, 2, False), (False, 2, True)]
)
def test_what_a_flier_drops_lies_on_the_ground(can_fly, altitude, reaches):
    table = Table(mara(can_fly=can_fly), raider()).start()
    table.gm("altitude", "mara", altitude=altitude)
    table.do("mara", "drop", "long-sword")
    assert ("pick_up" in table.legal("mara")) is reaches
