import pytest

from tests.rulesets.board import Board
from tests.rulesets.cast import mara, raider
from tests.rulesets.nowhere_land.grounds import on_both_grounds, parts
from tests.rulesets.table import Table, d6

SWORD, BOW = "attack:long-sword", "attack:shortbow"


@on_both_grounds
def test_a_whole_turn_of_aiming_is_three_dice_on_one_attack(ground):
    table = ground(mara(weapon="Shortbow"), raider()).start()
    table.do("mara", "aim")
    assert (table["mara"].major, table["mara"].minor, table["mara"].movement) == (False, False, 0)
    table.next(2)
    assert parts(table.preview("mara", BOW, "raider"), "Dice")["Aimed Shot"] == 3
    table.do("mara", BOW, "raider", dice=d6(8, 8))
    assert not table["mara"].has("aiming")


def test_there_is_no_aiming_after_a_step():
    table = Board("M 1 . . R", mara(weapon="Shortbow"), raider()).start()
    table.do("mara", "walk", table.hex(1))
    assert "aim" not in table.legal("mara")


def test_there_is_no_aiming_after_standing_up():
    table = Table(mara(weapon="Shortbow"), raider(), gap=1).start()
    table.do("mara", "drop_prone")
    assert "aim" in table.legal("mara")
    table.do("mara", "stand")
    assert "aim" not in table.legal("mara")


@on_both_grounds
def test_fighting_defensively_trades_dice_for_tn_until_the_next_turn(ground):
    table = ground(mara(), raider()).start()
    assert table.preview("mara", SWORD, "raider", defensively=True).dice == "3d6"
    table.do("mara", SWORD, "raider", defensively="on", dice=d6(3, 9))
    table.next()
    tn = parts(table.preview("raider", "attack:short-sword", "mara"), "TN")
    assert tn == {"Melee TN": 12, "Fighting defensively": 4}
    table.next()
    assert table.preview("mara", SWORD, "raider").dice == "5d6"


@on_both_grounds
@pytest.mark.parametrize(("answer", "dice", "pool"), [("take", [], 6), ("parry", d6(4, 18), 5)])
def test_an_allys_hit_is_a_die_unless_it_is_blocked(ground, answer, dice, pool):
    table = ground(mara(), mara("Bram"), raider()).start()
    table.do("mara", SWORD, "raider", dice=d6(5, 13))
    table.do("raider", answer, dice=dice)
    table.next()
    table.do("bram", SWORD, "raider", dice=d6(pool, 11))
    assert not any(table[who].ally_has_hit for who in ("mara", "bram", "raider"))


def test_allied_strikes_do_not_stack():
    archers = [mara(name, weapon="Shortbow") for name in ("Ash", "Bram", "Mara")]
    table = Table(*archers, raider(habit="take"), gap=1).start()
    for who, dice in (("ash", 5), ("bram", 6)):
        table.do(who, BOW, "raider", dice=d6(dice, 12))
        table.next()
    assert table.preview("mara", BOW, "raider").dice == "6d6"


def pair(ground, **partner):
    table = ground(mara(coordination=1), mara("Bram", **partner), raider()).start()
    table.do("mara", "combine", "bram")
    return table


@on_both_grounds
@pytest.mark.parametrize(("total", "wounds", "arrows"), [(8, 4, 19), (7, 2, 20)])
def test_a_combined_action_costs_both_and_may_deal_both_weapons(ground, total, wounds, arrows):
    table = pair(ground, weapon="Shortbow")
    table.do("bram", "join")
    table.do("mara", "coordinate", dice=d6(3, total))
    table.do("mara", SWORD, "raider", dice=d6(5, 13))
    table.do("raider", "take")
    assert table["raider"].sheet.wounds == wounds
    assert table["bram"].gear["arrows"].quantity == arrows
    assert not table["mara"].major
    table.next()
    assert (table["bram"].major, table["bram"].minor) == (False, True)


def test_a_partner_who_declines_costs_no_one_anything():
    table = pair(Table)
    table.do("bram", "decline")
    assert (table.asked, table["mara"].major, table["bram"].major_owed) == ([], True, False)


def test_a_readied_partner_spends_that_action():
    table = Table(mara("Bram"), mara(), raider()).start()
    table.do("bram", "ready", trigger="Mara nods")
    table.next()
    table.do("mara", "combine", "bram")
    table.do("bram", "join")
    table.do("mara", "coordinate", faces=[4, 4])
    assert (table["bram"].has("readied"), table["bram"].major_owed) == (False, False)


def test_both_must_be_able_to_strike_one_enemy():
    table = Board("R M . B", mara(), mara("Bram"), raider()).start()
    assert table.option("mara", "combine").obstacle() == "There is no enemy that both can strike."


def test_fighting_defensively_does_not_cut_short_what_the_gm_has_set():
    table = Table(mara(), raider()).start()
    table.gm("add_condition", "mara", condition="fighting_defensively")
    table.do("mara", SWORD, "raider", defensively=True, dice=d6(3, 9))
    table.next(2)
    assert table["mara"].has("fighting_defensively")
