"""Handing over, retiring, copying, and a sheet's history."""

import pytest
from django.urls import reverse

from campaign.chronicle import feed
from campaign.chronicle.changes import changing
from campaign.chronicle.undo import undo
from characters.models import Character
from combat.services import bring_characters
from combat.table import playing
from rulesets.core.refusal import Refusal
from tests.characters.party import make_character
from tests.combat.kit import Fight
from tests.entries import last_step


@pytest.mark.parametrize(
    ("command", "data"), [("rename", {"value": "Cinder"}), ("add_advance", {"text": "Knighted"})]
)
def test_a_former_runner_undoes_nothing(send, campaign, gm, player, other_player, command, data):
    send(player, command, **data)
    edit = last_step(campaign)
    send(gm, "hand_over", value=other_player.public_id)
    with pytest.raises(Refusal, match="no longer run"):
        undo(player, edit)
    send(other_player, "hand_over", value=player.public_id)
    with pytest.raises(Refusal, match="no longer run"):
        undo(other_player, last_step(campaign))
    undo(player, edit)


def test_a_player_cannot_take_anothers_character(send, ash, player, other_player):
    assert send(other_player, "hand_over", value=other_player.public_id).status_code == 422
    assert ash.runner == player


def test_the_retired_stay_out_of_fights_until_brought_back(send, ash, gm, player):
    make_character(player, "Birch")
    send(player, "set_retired", value="1")
    assert [one.name for one in Character.objects.active()] == ["Birch"]
    fight = Fight(gm)

    def bring():
        with changing(gm) as change, playing(change, fight.id) as table:
            bring_characters(table, [change.load(Character.objects, pk=ash.pk)])

    with pytest.raises(Refusal, match="Ash has retired"):
        bring()
    send(player, "set_retired", value="0")
    bring()
    fight.start()
    assert "is in a fight" in send(player, "set_retired", value="1").text


def test_a_copy_joins_the_party_as_any_newcomer_does(send, player):
    send(player, "duplicate")
    assert [entry.events(False)[0].kind for entry in player.campaign.entries.all()] == ["party"] * 2


def test_a_copy_has_the_sheet_and_none_of_its_secrets(send, ash, gm, player):
    send(player, "rename", value="A" * 60)
    send(player, "set_field", key="forma", value="4")
    send(player, "set_own_notes", value="Mine")
    send(gm, "set_gm_notes", value="Secret")
    response = send(player, "duplicate")
    copy = Character.objects.exclude(pk=ash.pk).get()
    assert response["HX-Redirect"] == copy.get_absolute_url()
    assert (copy.name, copy.runner, copy.record) == ("A" * 53 + " (copy)", player, ash.record)
    assert (copy.gm_notes, copy.private_notes.count(), copy.advances.count()) == ("", 0, 0)
    send(player, "duplicate")
    assert Character.objects.latest("pk").name == "A" * 51 + " (copy 2)"


def test_a_sheet_links_to_its_readers_other_characters(client_for, ash, player, other_player):
    own, anothers = make_character(player, "Birch"), make_character(other_player, "Cedar")
    switch = client_for(player).get(ash.get_absolute_url()).context["live"].regions["sheet-switch"]
    assert own.get_absolute_url() in switch
    assert anothers.get_absolute_url() not in switch


def test_history_is_one_sheets_and_paged(send, client_for, campaign, ash, player, monkeypatch):
    monkeypatch.setattr(feed, "PAGE_SIZE", 2)
    make_character(player, "Birch")
    send(player, "rename", value="Cinder")
    second = last_step(campaign)
    send(player, "rename", value="Ember")
    ids = [campaign.public_id, ash.public_id]
    older = reverse("characters:older_history", args=[*ids, second])
    newest = client_for(player).get(reverse("characters:history", args=ids)).text
    assert older in newest
    assert "Undo: Cinder is now called Ember" in newest
    assert "Ash joins" not in newest
    oldest = client_for(player).get(older).text
    assert "Ash joins" in oldest
    assert "Birch" not in oldest
