import pytest
from django.urls import reverse

from campaign.chronicle.undo import undo
from campaign.journal.feeds import JournalGlanceFeed, PageFeed
from campaign.journal.reading import as_markdown
from campaign.live.feeds import Viewer
from tests.campaign.journal.kit import HTMX, edit, open_editor, read, save, url, write

TOWN = """Ask [[Vesper Quill]], [[Vesper Quill|old Vesper]] or [[Vesper Quill|the clerk]].

:::secret
The well is a trapdoor.
:::

`[[Vesper Quill]]` ![by [[Vesper Quill]]](https://example.org/a.png)"""


def all_that_is_sent(client, member, page):
    campaign, viewer = member.campaign, Viewer.of(member)
    names = ("journal:list", "journal:suggest", "chronicle:page", "inbox:page", "campaign_home")
    addresses = [reverse(name, args=[campaign.public_id]) for name in names]
    addresses += [url(name, page) for name in ("page", "edit", "history")]
    addresses += [f"{url('history', page)}?version={one.public_id}" for one in page.versions.all()]
    addresses += [f"{reverse('search', args=[campaign.public_id])}?q={q}" for q in ("ask", "e")]
    typed = {"page": page.public_id, "body": open_editor(client, page)["body"]}
    return "".join(
        [
            *(client.get(address).text for address in addresses),
            client.post(reverse("journal:preview", args=[campaign.public_id]), typed).text,
            save(client, page, open_editor(client, page) | {"seen": "old"}).text,
            as_markdown(page, viewer),
            str(JournalGlanceFeed(campaign, "").personal(viewer)),
        ]
    ).lower()


@pytest.mark.parametrize("story", ["linked later", "written later", "hidden later", "deleted"])
def test_a_secret_npc_linked_from_a_public_page_is_named_nowhere(story, gm, player, client_for):
    as_gm = client_for(gm)
    if story == "written later":
        town = write(gm, "Brinewell", TOWN)
    npc = write(gm, "Vesper Quill", "Of [[Brinewell]].", "all" if story == "hidden later" else "gm")
    if story != "written later":
        town = write(gm, "Brinewell", TOWN)
    edit(as_gm, npc, audience="gm")
    if story == "deleted":
        as_gm.post(url("delete", npc), headers=HTMX)
    as_gm.post(url("show", town), headers=HTMX)
    sent = all_that_is_sent(client_for(player), player, town)
    assert "the clerk" in sent
    for secret in ("vesper", "quill", "trapdoor", ":::", npc.public_id):
        assert secret not in sent
    assert "vesper quill" in all_that_is_sent(as_gm, gm, town)
    for name in ("page", "edit", "history"):
        assert client_for(player).get(url(name, npc)).status_code == 404


def test_a_players_edit_keeps_passages_and_hidden_links(gm, player, client_for):
    npc, town = write(gm, "Vesper Quill", audience="gm"), write(gm, "Brinewell", TOWN)
    client = client_for(player)
    fields = open_editor(client, town)
    edit(client_for(gm), town, body=TOWN.replace("trapdoor", "staircase"))
    fields |= {"body": f"We slept here.\n\n{fields['body']}", "audience": "gm"}
    assert "HX-Redirect" in save(client, town, fields)
    html = read(client_for(gm), town)
    assert html.index("We slept") < html.index(npc.public_id) < html.index("staircase")
    assert town.audience == "all"
    edit(client, town, body="")
    assert "staircase" in read(client_for(gm), town)


def test_editing_a_passage_changes_nothing_that_a_player_gets(gm, player, client_for):
    def picture():
        regions = PageFeed(gm.campaign, town.public_id).personal(Viewer.of(player))
        return regions, list(town.history(for_gm=False)), open_editor(client_for(player), town)

    town = write(gm, "Brinewell", TOWN)
    before = picture()
    edit(client_for(gm), town, body=TOWN.replace("trapdoor", "way to [[Hell]]"))
    assert picture() == before


def test_guessing_a_secret_title_confirms_nothing(gm, player, client_for):
    npc = write(gm, "Vesper", audience="gm")
    notes = write(player, "Notes", "[[Vesper]] [[Nobody]]")
    assert read(client_for(player), notes).count('class="missing"') == 2
    assert npc.public_id in read(client_for(gm), notes)
    own = write(player, "Vesper")
    assert own.public_id in read(client_for(player), notes)


def test_a_link_inside_a_passage_is_no_backlink_for_players(gm, player, client_for):
    town = write(gm, "Brinewell")
    write(gm, "The ford", ":::secret\nA tunnel to [[Brinewell]].")
    assert "The ford" in client_for(gm).get(url("page", town)).text
    assert "The ford" not in client_for(player).get(url("page", town)).text


@pytest.mark.parametrize("mend", ["wrap", "undo", "reveal"])
def test_history_keeps_a_slip_from_players(mend, gm, player, client_for):
    town = write(gm, "Brinewell", "A town.", "gm" if mend == "reveal" else "all")
    edit(client_for(gm), town, body="A town. Trapdoor.")
    if mend == "undo":
        undo(gm, gm.campaign.entries.latest("pk").public_id)
    else:
        edit(client_for(gm), town, body="A town. :::secret Trapdoor.")
        client_for(gm).post(url("show", town), headers=HTMX)
    assert "trapdoor" not in all_that_is_sent(client_for(player), player, town)


def test_a_page_for_chosen_players_is_shown_to_them_alone(gm, player, other_player, client_for):
    dream = write(gm, "A dream", "Salt falls.", "chosen", readers=[player.public_id])
    client_for(gm).post(url("show", dream), headers=HTMX)
    home = gm.campaign.get_absolute_url()
    assert "Salt falls." in client_for(player).get(home).text
    assert "A dream" not in client_for(other_player).get(home).text
    assert client_for(other_player).get(url("page", dream)).status_code == 404
    with pytest.raises(PermissionError):
        as_markdown(dream, Viewer.of(other_player))


def test_undoing_a_reveal_takes_the_page_off_the_screens(gm, player, client_for):
    letter, home = write(gm, "Letter", "Run.", "gm"), gm.campaign.get_absolute_url()
    client_for(gm).post(url("show", letter), headers=HTMX)
    assert "Run." in client_for(player).get(home).text
    undo(gm, gm.campaign.entries.latest("pk").public_id)
    assert "Run." not in client_for(player).get(home).text
