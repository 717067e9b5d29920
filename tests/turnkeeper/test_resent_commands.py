"""A command that leads to a page does so by htmx or without, and again if its answer was lost."""

import pytest
from django.urls import reverse

from tests.campaign.journal.kit import write
from tests.campaign.nights.kit import started
from tests.characters.party import make_character
from tests.characters.recovery.camping import Camp
from tests.combat.kit import HTMX, Fight
from tests.combat.maps.kit import saved_map

SIZE = {"width": 6, "height": 6}


def a_rest(gm, client):
    make_character(gm)
    return [], {"rest": "short", "stamp": Camp(gm, client).stamp(rest="short")}


def a_version(gm, client):
    page = write(gm, "Ford")
    editor = client.get(reverse("journal:edit", args=[gm.campaign.public_id, page.public_id]))
    fields = {"title": "The Ford", "kind": "note", "audience": "all"}
    url = reverse("journal:save", args=[gm.campaign.public_id, page.public_id])
    client.post(url, fields | {"seen": editor.context["seen"]})
    seen = client.get(editor.request["PATH_INFO"]).context["seen"]
    return [page.public_id, page.versions.earliest("pk").public_id], {"seen": seen}


def a_deleted_page(gm, client):
    page = write(gm, "Ford")
    client.post(reverse("journal:delete", args=[gm.campaign.public_id, page.public_id]))
    return [page.public_id], {}


# What each needs: the ids in its address, and its fields.
COMMANDS = {
    "recovery:take_rest": a_rest,
    "recovery:ask_rest": a_rest,
    "nights:end": lambda gm, _: ([started(gm).public_id], {}),
    "journal:delete": lambda gm, _: ([write(gm, "Ford").public_id], {}),
    "journal:restore": a_version,
    "journal:bring_back": a_deleted_page,
    "characters:duplicate": lambda gm, _: ([make_character(gm).public_id], {}),
    "characters:delete": lambda gm, _: ([make_character(gm).public_id], {}),
    "combat:new": lambda *_: ([], {"name": "The Ford"}),
    "battles:new": lambda *_: ([], {"name": "The Gate"}),
    "prep:copy": lambda gm, _: ([Fight(gm).id], {}),
    "maps:use_blank": lambda gm, _: ([Fight(gm).id], SIZE),
    "maps:new": lambda *_: ([], {"name": "The Cellar"} | SIZE),
    "maps:duplicate": lambda gm, _: ([saved_map(gm).public_id], {}),
    "maps:delete": lambda gm, _: ([saved_map(gm).public_id], {}),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_counts_once_and_leads_to_the_same_page_each_time(name, gm, client_for):
    client = client_for(gm)
    ids, fields = COMMANDS[name](gm, client)
    url = reverse(name, args=[gm.campaign.public_id, *ids])
    fields |= {"request_key": "once"}
    first = client.post(url, fields, headers=HTMX)
    newest = gm.campaign.entries.latest("pk")
    assert newest.request_key == "once", first.text
    page = first["HX-Redirect"]
    assert client.post(url, fields, headers=HTMX).get("HX-Redirect") == page
    assert client.post(url, fields).get("Location") == page
    assert gm.campaign.entries.latest("pk") == newest
    assert client.get(page).status_code == 200
