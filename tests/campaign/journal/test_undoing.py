import pytest

from campaign.chronicle.undo import redo, undo
from rulesets.core.refusal import Refusal
from tests.campaign.journal.kit import edit, read, url, write
from tests.entries import last_step


def test_undoing_a_deletion_waits_until_the_title_is_free(gm, client_for):
    client_for(gm).post(url("delete", write(gm, "Ford")))
    deletion = last_step(gm.campaign)
    newer = write(gm, "ford")
    with pytest.raises(Refusal, match="already a page called “ford”"):
        undo(gm, deletion)
    edit(client_for(gm), newer, title="Bridge")
    undo(gm, deletion)
    assert sorted(gm.campaign.page_set.values_list("title", flat=True)) == ["Bridge", "Ford"]


def test_undoing_a_rename_is_refused_if_the_old_title_is_taken(gm, client_for):
    edit(client_for(gm), write(gm, "Ford"), title="Bridge")
    rename = last_step(gm.campaign)
    write(gm, "Ford")
    with pytest.raises(Refusal, match="already a page called “Ford”"):
        undo(gm, rename)
    assert gm.campaign.page_set.filter(title="Ford").count() == 1


def test_an_edit_is_undone_though_a_players_page_shares_the_title(gm, player, client_for):
    hidden = write(gm, "Ford", "Deep.", audience="gm")
    write(player, "Ford")
    edit(client_for(gm), hidden, body="Shallow.")
    undo(gm, last_step(gm.campaign))
    assert gm.campaign.page_set.get(pk=hidden.pk).body == "Deep."


@pytest.mark.parametrize("by_undo", [True, False])
def test_a_returning_page_takes_its_links_back_from_a_replacement(gm, client_for, by_undo):
    client, inn, town = client_for(gm), write(gm, "Inn"), write(gm, "Town", "[[Inn]]")
    client.post(url("delete", inn))
    deletion = last_step(gm.campaign)
    client.post(url("delete", write(gm, "Inn")))
    if by_undo:
        undo(gm, deletion)
    else:
        client.post(url("bring_back", inn))
    assert inn.public_id in read(client, town)


def test_an_undone_rename_gives_up_the_links_that_it_claimed(gm, client_for):
    client, bob = client_for(gm), write(gm, "Bob")
    town = write(gm, "Town", "[[Bob]] hunts [[Mara]].")
    edit(client, bob, title="Mara")
    rename = last_step(gm.campaign)
    undo(gm, rename)
    assert read(client, town).count(bob.public_id) == 1
    assert ">Mara<" in read(client, town)
    redo(gm, rename)
    assert read(client, town).count(bob.public_id) == 2


def test_an_undone_rename_keeps_a_hidden_pages_title_from_players(gm, player, client_for):
    spy = write(gm, "Bob", audience="gm")
    edit(client_for(gm), spy, title="Mara")
    rename = last_step(gm.campaign)
    town = write(gm, "Town", "Beware of [[Mara]].")
    undo(gm, rename)
    assert "Mara" not in read(client_for(player), town)


def test_an_undone_reveal_hides_its_new_title_again(gm, player, client_for):
    spy, town = write(gm, "Stranger", audience="gm"), write(gm, "Town", "Beware of [[Mara]].")
    edit(client_for(gm), spy, title="Mara", audience="all")
    undo(gm, last_step(gm.campaign))
    assert "Mara" not in read(client_for(player), town)


def test_old_links_stay_when_a_return_to_an_old_title_is_undone(gm, client_for):
    client, inn, town = client_for(gm), write(gm, "Inn"), write(gm, "Town", "[[Inn]]")
    for title in ("Tavern", "Inn"):
        edit(client, inn, title=title)
    undo(gm, last_step(gm.campaign))
    assert inn.public_id in read(client, town)
