"""An undo that comes late, after other steps have built on what it takes back."""

import pytest
from django.urls import reverse

from campaign.chronicle.changes import changing
from campaign.chronicle.undo import redo, undo
from campaign.nights import playing
from campaign.nights.models import Night
from campaign.services import leave
from characters.bestiary import services as bestiary
from characters.bestiary.models import Foe
from rulesets.core.refusal import Refusal
from tests.campaign.nights.kit import planned, started
from tests.characters.inventory.kit import Bag
from tests.characters.party import make_character
from tests.characters.recovery.camping import Camp, traveller
from tests.combat.kit import HTMX, Fight, accepted
from tests.entries import last_step

LONG = {"rest": "long"}


@pytest.fixture
def do(gm, client_for):
    """Send a command, and return the id of its step."""

    def send(route, *ids, **fields):
        url = reverse(route, args=[gm.campaign.public_id, *ids])
        accepted(client_for(gm).post(url, fields, headers=HTMX))
        return last_step(gm.campaign)

    return send


def test_making_a_character_undoes_only_after_the_later_work_on_it(gm, player, do):
    ash = make_character(player, "Ash")
    making = last_step(gm.campaign)
    biography = do("characters:set_biography", ash.public_id, value="Born at sea.")
    for member in (player, gm):
        with pytest.raises(Refusal, match=r"First undo .*biography"):
            undo(member, making)
    undo(gm, biography)
    undo(player, making)
    assert not gm.campaign.character_set.exists()


def test_a_secret_step_is_not_betrayed_by_blocking_a_players_undo(gm, player, do):
    ash = make_character(player, "Ash")
    making = last_step(gm.campaign)
    do("characters:set_gm_notes", ash.public_id, value="A spy.")
    undo(player, making)
    redo(gm, making)
    assert gm.campaign.character_set.get().gm_notes == "A spy."


def test_a_fights_undo_spares_a_foe_that_was_kept_and_edited_since(gm):
    fight = Fight(gm)
    accepted(fight.add_foes("Ogre", keep="on"))
    with changing(gm) as change:
        bestiary.edit(change, change.load(Foe.objects, name="Ogre"), {"foe.notes": "Fears fire."})
    assert "First undo" in fight.undo().text
    assert Foe.objects.get(name="Ogre").notes == "Fears fire."


def test_a_rest_undoes_after_the_player_who_asked_for_it_has_left(gm, player, client_for):
    traveller(player, "Ash", food=3, water=3)
    client_for(player).post(reverse("recovery:ask_rest", args=[gm.campaign.public_id]), LONG)
    assert gm.campaign.restrequest_set.exists()
    rest = Camp(gm, client_for(gm)).rest(**LONG)
    leave(player)
    undo(gm, rest.public_id)
    rest.refresh_from_db()
    assert rest.is_undone


def test_a_record_returns_only_if_there_is_room(gm, do):
    for value in range(1, 13):
        do("recovery:add_threshold", name="Far", value=value)
    removal = do("recovery:remove_threshold", gm.campaign.threshold_set.first().public_id)
    newest = do("recovery:add_threshold", name="Gone", value=50)
    with pytest.raises(Refusal, match="12 thresholds at most"):
        undo(gm, removal)
    undo(gm, newest)
    undo(gm, removal)
    assert gm.campaign.threshold_set.count() == 12


def test_a_night_with_a_recap_is_neither_unstarted_nor_cancelled_again(gm, do):
    night = started(gm)
    start = last_step(gm.campaign)
    cancelling = do("nights:cancel", night.public_id)
    undo(gm, cancelling)
    with changing(gm) as change:
        playing.publish(change, change.load(Night.objects, pk=night.pk), "We won.")
    with pytest.raises(Refusal, match=r"First undo .*recap"):
        undo(gm, start)
    with pytest.raises(Refusal, match="Withdraw the recap first"):
        redo(gm, cancelling)


def test_a_series_keeps_one_night_in_each_place(gm, do):
    last = planned(gm, first="2099-03-07 14:00", repeat="weekly", count=2)[-1]
    planning = last_step(gm.campaign)
    first_extension = do("nights:extend", last.public_id)
    undo(gm, first_extension)
    second_extension = do("nights:extend", last.public_id)
    with pytest.raises(Refusal, match="planned anew"):
        redo(gm, first_extension)
    with pytest.raises(Refusal, match="more nights since"):
        undo(gm, planning)
    undo(gm, second_extension)
    undo(gm, planning)
    with pytest.raises(Refusal, match="planned anew"):
        redo(gm, second_extension)
    assert not Night.objects.exists()


def test_an_undo_keeps_off_another_item_that_has_taken_the_key(gm, player, client_for):
    bag = Bag(client_for(player), player, make_character(player).public_id)
    bag.post("add", name="Факел", quantity=10)
    bag.do("quantity", "Факел", amount=9, spend=1)
    spending = last_step(gm.campaign)
    bag.do("give", "Факел", to="stash", quantity=1)
    bag.post("add", name="Рубин", quantity=1)
    with pytest.raises(Refusal, match="First undo"):
        undo(gm, spending)
    assert bag["Рубин"].quantity == 1
