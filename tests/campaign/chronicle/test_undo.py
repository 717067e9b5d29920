import random
from copy import deepcopy

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.chronicle.changes import AlreadyDone, changing
from campaign.chronicle.log import Log
from campaign.chronicle.models import TRAY_SCOPE, Entry
from campaign.chronicle.undo import next_redo, next_undo, offered_to_player, redo, undo
from rulesets.core.refusal import Refusal, Stale
from tests.sample.models import Pawn
from tests.sample.steps import add_pawn, now, say, step


def refusal(action, member, entry):
    with pytest.raises(Refusal) as caught:
        action(member, entry.public_id)
    return str(caught.value)


def newest():
    return Entry.objects.latest("id")


def test_undo_and_redo_every_kind_of_field(gm, player, pawn):
    values = {"harm": 3, "state": {"a": None}, "owner": player, "rested_at": timezone.now()}
    entry = step(gm, pawn, "Ash falls.", **values)
    undo(gm, entry.public_id)
    assert [getattr(now(pawn), name) for name in values] == [0, {}, None, None]
    assert newest().summary(for_gm=False) == "Greta undid “Ash falls.”"
    redo(gm, entry.public_id)
    assert {name: getattr(now(pawn), name) for name in values} == values
    assert now(pawn).restores == 2


def test_creating_and_removing_undo_like_anything_else(gm, pawn):
    arrival = newest()
    undo(gm, arrival.public_id)
    assert not Pawn.objects.exists()
    redo(gm, arrival.public_id)
    undo(gm, step(gm, pawn, deleted=True).public_id)
    assert Pawn.objects.get() == pawn


def test_one_undo_restores_every_record_and_keeps_an_unrelated_edit(gm, pawn):
    other = add_pawn(gm, "Birch", state={"threat": 1, "rope": 1})
    with changing(gm) as change:
        change.scope = "fight"
        change.load(Pawn.objects, pk=pawn.pk).harm = 4
        change.load(Pawn.objects, pk=other.pk).state["threat"] = 3
    step(gm, other, state={"threat": 3, "rope": 0})
    undo(gm, change.entry.public_id)
    assert (now(pawn).harm, now(other).state) == (0, {"threat": 1, "rope": 0})


def test_a_scope_undoes_newest_first_and_redoes_oldest_first(campaign, gm, pawn):
    first = step(gm, pawn, "One.", scope="fight", harm=1)
    second = step(gm, pawn, "Two.", scope="fight", name="Elm")
    step(gm, pawn, scope="another", state={"a": 1})
    say(gm, "A roll.", scope="fight")
    assert refusal(undo, gm, first) == "First undo “Two.”"
    undo(gm, second.public_id)
    undo(gm, first.public_id)
    assert next_undo(campaign, "fight") is None
    assert refusal(redo, gm, second) == "First redo “One.”"
    redo(gm, first.public_id)
    assert (next_undo(campaign, "fight"), next_redo(campaign, "fight")) == (first, second)


def test_a_new_step_ends_redo_but_a_roll_does_not(campaign, gm, pawn):
    entry = step(gm, pawn, scope="fight", harm=1)
    undo(gm, entry.public_id)
    say(gm, "A roll.", scope="fight")
    assert next_redo(campaign, "fight") == entry
    step(gm, pawn, scope="fight", name="Elm")
    assert next_redo(campaign, "fight") is None
    assert "moved on" in refusal(redo, gm, entry)


@pytest.mark.parametrize("scope", ["", "fight"])
def test_a_changed_value_names_what_to_undo_first(gm, pawn, scope):
    hurt = step(gm, pawn, scope=scope, name="Elm", harm=2)
    healed = step(gm, pawn, "Healed.", harm=1)
    step(gm, pawn, "Unrelated.", state={"a": 1})
    assert refusal(undo, gm, hurt) == "First undo “Healed.”"
    assert now(pawn).name == "Elm"
    undo(gm, healed.public_id)
    undo(gm, hurt.public_id)
    assert refusal(redo, gm, healed) == "First redo “A step.”"


def test_a_key_whose_parent_has_gone_blocks_the_undo(gm, pawn):
    step(gm, pawn, state={"wolf": {"prone": True}})
    stood = step(gm, pawn, state={"wolf": {}})
    step(gm, pawn, "The wolf leaves.", state={})
    assert refusal(undo, gm, stood) == "First undo “The wolf leaves.”"


def test_an_invalid_result_is_refused_whole(gm, pawn):
    step(gm, pawn, harm=9)
    healed = step(gm, pawn, harm=1)
    step(gm, pawn, state={"limit": 5})
    assert refusal(undo, gm, healed) == "Ash can't bear that much harm."
    assert (now(pawn).harm, Entry.objects.get(pk=healed.pk).state) == (1, "done")


def test_what_the_database_would_reject_is_a_refusal(gm, player, pawn):
    step(gm, pawn, owner=player)
    taken = step(gm, pawn, owner=gm)
    player.delete()
    assert "member that is no longer here" in refusal(undo, gm, taken)
    removal = step(gm, pawn, deleted=True)
    add_pawn(gm, "Ash")
    assert "clash" in refusal(undo, gm, removal)


def test_an_undo_counts_once(gm, pawn):
    entry = step(gm, pawn, harm=1)
    with pytest.raises(Stale):
        redo(gm, entry.public_id)
    undo(gm, entry.public_id, "key")
    with pytest.raises(AlreadyDone):
        undo(gm, entry.public_id, "key")
    with pytest.raises(Stale):
        undo(gm, entry.public_id)


def test_rolls_undos_and_other_campaigns_entries_cannot_be_undone(gm, outsider, pawn):
    entry = step(gm, pawn, harm=1)
    assert "isn't in the chronicle" in refusal(undo, outsider, entry)
    undo(gm, entry.public_id)
    assert "nothing to undo" in refusal(undo, gm, newest())
    assert "nothing to undo" in refusal(undo, gm, say(gm, "A roll.", scope=TRAY_SCOPE))


@pytest.mark.parametrize("scope", ["", "fight"])
def test_a_player_undoes_only_their_own_last_plain_step(
    campaign, player, other_player, pawn, scope
):
    rolled = step(player, pawn, scope=scope, final=True, name="Elm")
    first = step(player, pawn, scope=scope, state={"a": 1})
    last = step(player, pawn, "Last.", scope=scope, harm=1)
    assert offered_to_player(campaign, scope, player.public_id) == last
    assert offered_to_player(campaign, scope, other_player.public_id) is None
    assert "only your own" in refusal(undo, other_player, last)
    assert refusal(undo, player, first) == "First undo “Last.”"
    undo(player, last.public_id)
    assert "Only the GM" in refusal(redo, player, last)
    undo(player, first.public_id)
    assert offered_to_player(campaign, scope, player.public_id) is None
    assert "Only the GM" in refusal(undo, player, rolled)


@pytest.mark.parametrize("scope", ["", "fight"])
def test_a_secret_step_is_never_quoted_to_a_player(campaign, gm, player, pawn, scope):
    own = step(player, pawn, scope=scope, harm=1)
    secret = step(gm, pawn, "The lurker bites.", scope=scope, secret=True, harm=2)
    assert offered_to_player(campaign, scope, player.public_id) == own
    assert refusal(undo, player, own) == "Things have changed since that step. Ask the GM."
    assert refusal(undo, player, secret) == "That entry isn't in the chronicle."
    undo(gm, secret.public_id)
    assert (newest().secret, newest().player_events) == (True, [])


def test_undoing_random_steps_passes_back_through_every_state(campaign, gm, pawn):
    chance = random.Random(4)

    def tree(depth):
        if depth == 0 or chance.random() < 0.3:
            return chance.choice([None, 0, 2, "x", [], [1, {"a": 2}]])
        return {key: tree(depth - 1) for key in "abc" if chance.random() < 0.7}

    states = [{}]
    for number in range(40):
        states.append({"number": number, "tree": tree(3)})
        step(gm, pawn, scope="fight", state=deepcopy(states[-1]))
    for state in reversed(states[:-1]):
        undo(gm, next_undo(campaign, "fight").public_id)
        assert now(pawn).state == state
    for state in states[1:]:
        redo(gm, next_redo(campaign, "fight").public_id)
        assert now(pawn).state == state


@pytest.mark.sqlite_only
def test_no_look_up_walks_the_chronicle(campaign, gm, player, pawn):
    step(player, pawn, scope="fight", harm=1)
    with CaptureQueriesContext(connection) as queries:
        next_undo(campaign, "fight")
        next_redo(campaign, "fight")
        offered_to_player(campaign, "fight", player.public_id)
        offered_to_player(campaign, "", player.public_id)
        Log(campaign, "fight").rows(for_gm=True)
        Log(campaign, "fight", ended=True).rows(for_gm=False)
        list(Entry.objects.about(pawn)[:10])
    for query in queries:
        plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall())
        by_key = "chronicle_entry USING INTEGER PRIMARY KEY (rowid=?)"
        narrow = ("scope=?", "record_id=?", "public_id=?", by_key)
        assert any(search in plan for search in narrow), plan
        assert "SCAN" not in plan and "TEMP B-TREE" not in plan, plan
