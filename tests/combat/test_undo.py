from campaign.chronicle.undo import next_redo, next_undo
from tests.combat.kit import accepted


def test_undo_and_redo_of_an_attack_leave_an_unrelated_edit(fight, gm, player, ash):
    fight.do(player, "end_turn")
    before = fight.table.fight
    fight.do(gm, "attack:long-sword", "Ash", faces="5 5")
    fight.do(player, "parry", faces="1 2")
    accepted(fight.edit_sheet(player, ash, "set_field", key="umbra", value=4))
    after = fight.saved()

    accepted(fight.undo())
    accepted(fight.undo())
    before.combatants[ash.public_id].sheet.umbra = 4
    assert fight.table.fight.save() == before.save()
    accepted(fight.redo())
    accepted(fight.redo())
    assert fight.saved() == after


def test_restored_questions_and_turns_get_fresh_stamps(fight, gm, player):
    turn = fight.stamp("end_turn")
    fight.do(player, "end_turn")
    accepted(fight.undo())
    assert fight.attempt(player, "end_turn", stamp=turn).status_code == 409
    fight.do(player, "end_turn")

    fight.do(gm, "attack:long-sword", "Ash", faces="5 5")
    answered = fight.stamp("take")
    fight.do(player, "take")
    accepted(fight.undo())
    assert fight.attempt(player, "take", stamp=answered).status_code == 409

    withdrawn = fight.stamp("take")
    accepted(fight.undo())
    fight.do(gm, "attack:long-sword", "Ash", faces="6 6")
    assert fight.attempt(player, "take", stamp=withdrawn).status_code == 409
    fight.do(player, "take")


def test_a_player_undoes_only_their_own_step_that_rolled_nothing(fight, player, other_player):
    before = fight.saved()
    fight.do(player, "defend")
    assert "/undo/" in fight.regions(player)["fight-undo"]
    assert "only your own" in fight.undo(other_player).text
    accepted(fight.undo(player))
    assert fight.saved() == before
    fight.do(player, "attack:long-sword", "Raider", faces="1 2")
    assert "/undo/" not in fight.regions(player)["fight-undo"]
    assert "Only the GM" in fight.undo(player).text


def test_undoing_everything_restores_the_start(request, gm, player, ash, birch):
    sheets = [ash.saved(), birch.saved()]
    fight = request.getfixturevalue("fight")
    fight.do(player, "attack:long-sword", "Raider", faces="5 5")
    fight.do(gm, "parry", faces="6 6")
    fight.do(gm, "riposte", faces="6 6")
    fight.do(player, "take")
    accepted(fight.add_foes("Wolf × 2"))
    fight.do(gm, "leave", on="Birch")
    fight.do(gm, "end")
    ended = fight.saved()
    while next_undo(gm.campaign, fight.id):
        accepted(fight.undo())
    assert fight.get(gm).status_code == 404
    assert [character.saved() for character in gm.campaign.character_set.all()] == sheets
    while next_redo(gm.campaign, fight.id):
        accepted(fight.redo())
    assert fight.saved() == ended


def test_a_deleted_fight_comes_back_before_its_steps_undo(fight, gm):
    assert "End it first" in fight.post(gm, fight.url("delete")).text
    fight.do(gm, "end")
    ending = next_undo(gm.campaign, fight.id)
    accepted(fight.post(gm, fight.url("delete")))
    assert fight.undo(entry=ending).text == "First undo “The Ford is deleted.”"
    accepted(fight.undo())
    accepted(fight.undo())
    assert fight.acting == "Ash"
