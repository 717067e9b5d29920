import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.chronicle.undo import undo
from campaign.journal.feeds import JournalGlanceFeed
from campaign.journal.models import Page
from campaign.journal.reading import as_markdown
from campaign.live.feeds import Viewer
from tests.campaign.journal.kit import HTMX, edit, open_editor, read, save, url, write
from tests.pictures import picture_file

NEW = {"title": "Notes", "kind": "note", "audience": "gm", "body": "Hm."}


def at(name, member):
    return reverse(f"journal:{name}", args=[member.campaign.public_id])


def test_a_link_waits_for_its_page_and_survives_a_rename(gm, client_for):
    client, town = client_for(gm), write(gm, "Town", "[[zoe]], or [[Zoe|<her>]]")
    assert f"{at('new', gm)}?title=zoe" in read(client, town)
    person = write(gm, "Zoë")
    opened = open_editor(client, town)
    edit(client, person, title="The Duchess")
    save(client, town, opened | {"tags": "Coast, #coast, big  town"})
    assert open_editor(client, town)["body"] == "[[The Duchess]], or [[The Duchess|<her>]]"
    assert town.tags == ["coast", "big town"]
    assert read(client, town).count(person.public_id) == 2
    assert "&lt;her&gt;" in read(client, town)
    assert "Town" in client.get(url("page", person)).text
    edit(client, town, body="Nobody.")
    assert "No page links here" in client.get(url("page", person)).text


def test_the_second_editor_sees_both_versions_and_may_then_save(gm, player, client_for):
    town, client = write(gm, "Town", "Small."), client_for(player)
    mine = open_editor(client, town) | {"body": "Smelly."}
    edit(client_for(gm), town, body="Large.")
    rival = save(client, town, mine)
    assert "<del>Large.</del>" in rival.text
    assert town.body == "Large."
    save(client, town, mine | {"seen": rival.context["seen"]})
    assert [version.body for version in town.history(True)] == ["Smelly.", "Large.", "Small."]


def test_a_player_restores_a_version_without_touching_newer_passages(gm, player, client_for):
    town, client = write(gm, "Town", "Small."), client_for(player)
    edit(client, town, body="Oops.", title="Twon")
    edit(client_for(gm), town, body="Oops.\n:::secret\nCursed.\n:::")
    restore = url("restore", town, town.versions.earliest("pk").public_id)
    assert client.post(restore, {"seen": "old"}, headers=HTMX).status_code == 409
    client.post(restore, {"seen": open_editor(client, town)["seen"]})
    town.refresh_from_db()
    assert (town.title, town.body) == ("Town", "Small.\n:::secret\nCursed.\n:::")


def test_a_players_private_page_is_saved_once(gm, player, other_player, client_for):
    for _ in range(2):
        answer = client_for(player).post(at("create", gm), NEW | {"request_key": "k"}, headers=HTMX)
        assert "journal:saved" in answer["HX-Trigger"]
        assert url("edit", Page.objects.get()) in answer["HX-Trigger"]
    address = Page.objects.get().get_absolute_url()
    statuses = [client_for(who).get(address).status_code for who in (gm, player, other_player)]
    assert statuses == [200, 200, 404]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"title": "TÖWN"}, "already a page"),
        ({"title": "a|b"}, "Leave out"),
        ({"body": "a" * 30_001}, "has 30,001"),
        ({"body": "[[a]]" * 501}, "500 links"),
        ({"body": "a\0"}, "Null"),
        ({"body": ":::secret\nMine"}, "Only the GM"),
        ({"tags": "t" * 31}, "30 characters"),
        ({"audience": "chosen", "readers": "nobody"}, "valid choice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(fields, reason, gm, player, client_for):
    write(gm, "Town")
    answer = client_for(player).post(at("create", gm), NEW | fields, headers=HTMX)
    assert (answer.status_code, Page.objects.count()) == (422, 1)
    assert reason in answer.text


def test_a_player_can_neither_edit_a_locked_page_nor_delete_anothers(gm, player, client_for):
    locked, free = write(gm, "Law", players_edit=False), write(gm, "Wall")
    client = client_for(player)
    assert client.get(url("edit", locked)).status_code == 403
    for address in (url("save", locked), url("set_done", locked), url("delete", free)):
        assert "Only its author" in client.post(address, NEW, headers=HTMX).text


def test_a_deleted_page_comes_back_with_its_links(gm, client_for):
    client, ford, town = client_for(gm), write(gm, "Ford"), write(gm, "Town", "[[Ford]]")
    client.post(url("delete", ford), headers=HTMX)
    assert ford.public_id not in read(client, town)
    assert url("bring_back", ford) in client.get(at("deleted", gm)).text
    client.post(url("bring_back", ford))
    assert ford.public_id in read(client, town)


def test_a_deleted_page_stays_away_while_another_has_its_title(gm, client_for):
    client, ford = client_for(gm), write(gm, "Ford")
    client.post(url("delete", ford))
    newer = write(gm, "ford")
    assert "already a page called" in client.post(url("bring_back", ford), headers=HTMX).text
    assert gm.campaign.page_set.get() == newer


def test_a_page_whose_writing_was_undone_comes_back_with_its_history(gm, player, client_for):
    ford = write(gm, "Ford", "Shallow.")
    undo(gm, gm.campaign.entries.get().public_id)
    client_for(gm).post(url("bring_back", ford))
    assert "Shallow." in client_for(player).get(url("history", ford)).text


def test_a_finished_quest_leaves_the_open_quests(gm, player, client_for):
    def glance():
        return JournalGlanceFeed(gm.campaign, "").personal(Viewer.of(player))["journal-glance"]

    quest = write(gm, "Find the mules", kind="quest")
    assert "Find the mules" in glance().partition("Latest pages")[0]
    client_for(player).post(url("set_done", quest), {"done": "1"}, headers=HTMX)
    assert "Open quests" not in glance()
    assert "Find the mules" in glance()


def test_a_picture_is_shown_and_exported(gm, client_for):
    client = client_for(gm)
    answer = client.post(at("add_picture", gm), {"picture": picture_file()}, headers=HTMX)
    name = re.search(r"[0-9a-f]{32}", answer["HX-Trigger"])[0]
    page = write(gm, 'The "map"', f"![Coast](picture:{name})", tags=["clue"])
    source = re.search(r'<img src="(.*?)" alt="Coast"', read(client, page))[1]
    assert client.get(source)["Content-Type"] == "image/webp"
    assert as_markdown(page, Viewer.of(gm)) == (
        '---\ntitle: "The \\"map\\""\nkind: "note"\ntags: ["clue"]\n---\n\n'
        f"![Coast](pictures/{name}.webp)\n"
    )


def test_the_list_filters_and_suggestions_put_beginnings_first(gm, client_for):
    write(gm, "Éloi", kind="person", tags=["guild"])
    write(gm, "Old Eloise", kind="person")
    write(gm, "Hall", kind="place", tags=["guild"])
    client = client_for(gm)
    for query in ("kind=person&tag=guild", "title=ELO&tag=guild"):
        listed = client.get(f"{at('list', gm)}?{query}").context["pages"]
        assert [page.title for page in listed] == ["Éloi"]
    offered = client.get(at("suggest", gm), {"title": "elo"}).json()["pages"]
    assert [page["title"] for page in offered] == ["Éloi", "Old Eloise"]


def test_queries_do_not_grow_with_pages_links_or_versions(gm, player, client_for):
    def count():
        with CaptureQueriesContext(connection) as queries:
            for address in (at("list", gm), url("page", hub), url("history", hub)):
                assert client.get(address).status_code == 200
        return len(queries)

    client, hub, counts = client_for(player), write(gm, "Hub"), []
    for number in range(6):
        write(gm, f"Spoke {number}", "[[Hub]]")
        edit(client, hub, body=" ".join(f"[[Spoke {each}]]" for each in range(number + 1)))
        counts.append(count())
    assert counts[0] == counts[-1]
