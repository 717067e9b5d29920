from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.chronicle.changes import changing
from campaign.chronicle.undo import undo
from campaign.journal import services
from campaign.journal.models import Page
from campaign.nights.models import Night
from characters.bestiary.models import Foe
from characters.bestiary.profile import NAME, NOTES, TAGS
from characters.inventory.models import Stash
from characters.models import Character
from combat.models import Encounter
from tests.campaign.journal.kit import write
from tests.combat.maps.kit import saved_map


@pytest.fixture
def find(client_for):
    def hits(member, typed, **more):
        address = reverse("search", args=[member.campaign.public_id])
        groups = client_for(member).get(address, {"q": typed} | more).context["groups"]
        return {group["source"].key: group["hits"] for group in groups}

    return hits


def pages_of(find, member, typed, kind):
    after = ""
    while hits := find(member, typed, kind=kind, after=after).get(kind):
        yield hits
        after = hits[-1]["found"].id


def tell(gm, text, secret=False):
    with changing(gm) as change:
        change.tell(text, secret)


def fill(gm, shown, hidden):
    """Something of every kind, with one word where players can read it and one where they can't."""
    campaign, then = gm.campaign, timezone.now() - timedelta(days=3)
    write(gm, hidden, audience="gm")
    write(gm, "Town", f"{shown} [[{hidden}]]\n:::secret\n{hidden}")
    record = campaign.rules.creature().model_dump(mode="json")
    Character.objects.create(
        campaign=campaign, name="Ash", record=record, biography=shown, gm_notes=hidden
    )
    stash = Stash(campaign=campaign)
    stash.store({"a": campaign.rules.item(name=shown)})
    stash.save()
    Foe(campaign=campaign).store({NAME.key: "Wolf", TAGS.key: "", NOTES.key: hidden}).save()
    times = {"campaign": campaign, "starts_at": then, "opens_at": then, "closes_at": then}
    Night.objects.create(recap=shown, **times)
    Night.objects.create(draft=hidden, **times)
    for name, phase in ((shown, "ended"), (hidden, "setup")):
        Encounter.objects.create(campaign=campaign, name=name, phase=phase, state={})
    saved_map(gm, hidden)
    tell(gm, shown)
    tell(gm, hidden, secret=True)


def test_each_viewer_finds_only_what_they_may_read(gm, player, outsider, find):
    fill(gm, "Lantérn", "Vesper")
    everywhere = {"journal", "characters", "recaps", "fights", "chronicle"}
    assert find(player, "LANTERN").keys() == everywhere | {"gear"}
    assert find(gm, "vesper").keys() == everywhere | {"foes", "maps"}
    assert not find(player, "vesper")
    assert not find(player, "lantern vesper")
    assert not find(player, "vesper", kind="foes")
    assert not find(gm, "vesper", **{"as": "player"})
    assert not find(outsider, "lantern")


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Zoë’s ferry", "fer ZOE"),
        ("Zoe", "zoë"),
        ("Straße", "strasse"),
        ("Søren", "soren"),
        ("ВОЛК", "волк"),
        ("Zoe\u0308l", "zoel"),
    ],
)
def test_case_and_accents_do_not_matter(written, typed, gm, find):
    write(gm, "Page", written)
    tell(gm, written)
    assert find(gm, typed).keys() == {"journal", "chronicle"}


def test_titles_come_first_and_a_snippet_marks_the_word_and_stays_text(gm, find):
    write(gm, "Well")
    write(gm, "Inn", f"{'far ' * 60}<b [[Well]] {'off ' * 60}")
    first, second = find(gm, "well")["journal"]
    assert first["title"] == "<mark>Well</mark>"
    assert second["snippet"].startswith("…far")
    assert "&lt;b <mark>Well</mark> off" in second["snippet"]


def test_hits_are_paged_and_lead_to_their_place_in_the_chronicle(gm, find, client_for):
    for number in range(70):
        tell(gm, f"Toll {number}.")
    assert len(find(gm, "toll")["chronicle"]) == 5
    *_, last = pages_of(find, gm, "toll", "chronicle")
    assert len(last) == 20
    page = client_for(gm).get(last[0]["found"].url()).text
    assert "Toll 19." in page
    assert "Toll 20." not in page


@pytest.mark.parametrize("kind", ["journal", "maps"])
def test_paging_gives_each_hit_once(kind, gm, find):
    names = [f"Toll {number}" for number in range(27)]
    for name in names:
        write(gm, name) if kind == "journal" else saved_map(gm, name)
    first, second = pages_of(find, gm, "toll", kind)
    assert sorted(hit["found"].title for hit in first + second) == sorted(names)


def test_where_a_page_of_hits_starts_betrays_no_hidden_title(gm, player, find):
    write(gm, "Vesper", audience="gm")
    write(gm, "A", "vesper")
    linking, plain = write(gm, "B", "[[Vesper]]"), write(gm, "C", "Nothing")
    write(gm, "D", "vesper")
    for page in (linking, plain):
        [hit] = find(player, "vesper", kind="journal", after=page.public_id)["journal"]
        assert hit["found"].title == "D"


def test_the_words_follow_an_edit_and_its_undo(gm, find):
    page = write(gm, "Inn", "Eel pie")
    with changing(gm) as change:
        change.load(Page.objects, pk=page.pk).body = "Crème"
    assert "journal" in find(gm, "creme")
    undo(gm, change.entry.public_id)
    assert "journal" in find(gm, "eel pie")


def test_a_link_is_found_by_its_label_and_by_its_targets_new_title(gm, find):
    target = write(gm, "Well")
    write(gm, "Inn", "Near [[Well]], and [[Pond|the Café]]")
    with changing(gm) as change:
        services.write(change, services.load(change, target.public_id), "", title="Spring")
    assert [hit["found"].title for hit in find(gm, "near spring cafe")["journal"]] == ["Inn"]


@pytest.mark.parametrize("typed", ["", "%", "\0", "(.*", "_", "kind", "z" * 5000], ids=range(7))
def test_odd_queries_find_nothing(typed, gm, find):
    tell(gm, "Rain.")
    assert not find(gm, typed, kind="chronicle", after=typed)
