"""Each source yields what may match, worded as the viewer may read it, the best or newest first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from urllib.parse import urlencode

from django.db.models import BooleanField, ExpressionWrapper, Prefetch, Q
from django.urls import reverse

from campaign.chronicle.models import Entry
from campaign.journal.links import with_targets
from campaign.journal.models import Link, Page
from campaign.journal.reading import Reading
from campaign.live.feeds import Viewer
from campaign.markdown import without_markup
from campaign.models import Campaign
from campaign.nights.models import Night
from characters.bestiary.models import Foe
from characters.inventory.stash import stash_of
from combat.battles.models import Battle
from combat.maps.models import SavedMap
from combat.models import Encounter
from rulesets.core.fight import Phase
from turnkeeper.search.query import Query


@dataclass(frozen=True)
class Found:
    # These two are searched.
    title: str
    text: str
    # Worked out only for what is shown.
    url: Callable[[], str]
    note: str = ""
    at: datetime | None = None


def _address(name: str, campaign: Campaign, *ids: str, ending: str = "") -> Callable[[], str]:
    return lambda: reverse(name, args=[campaign.public_id, *ids]) + ending


def journal(campaign: Campaign, viewer: Viewer, query: Query) -> Iterator[Found]:
    # A body holds its links by id, so their words are looked for apart.
    linking = Link.objects.filter(
        query.may_be_in("title", "label", "target__title"), source__campaign=campaign
    )
    in_title = Q(*(Q(key__contains=word) for word in query.words))
    pages = (
        Page.readable(campaign, viewer)
        .filter(query.may_be_in("title", "body", "tags") | Q(pk__in=linking.values("source")))
        .order_by(ExpressionWrapper(in_title, BooleanField()).desc(), "key", "pk")
        .prefetch_related(Prefetch("links", with_targets()))
    )
    for page in pages.iterator(chunk_size=200):
        text = Reading(page, page.links.all(), viewer).plain()
        url = _address("journal:page", campaign, page.public_id)
        yield Found(page.title, _joined(text, *page.tags), url, page.get_kind_display())


def characters(campaign: Campaign, viewer: Viewer, query: Query) -> Iterator[Found]:
    for one in campaign.character_set.defer("record"):
        text = _joined(one.biography, one.gm_notes if viewer.is_gm else "")
        yield Found(one.name, text, one.get_absolute_url, "Retired" if one.retired else "")


def gear(campaign: Campaign, viewer: Viewer, query: Query) -> Iterator[Found]:
    holders = [("In the stash", stash_of(campaign).gear, _address("inventory:stash", campaign))]
    for one in query.narrow(campaign.character_set.all(), "record"):
        url = _address("characters:sheet", campaign, one.public_id, ending="#sheet-gear")
        holders.append((f"With {one.name}", one.record["gear"], url))
    for note, items, url in holders:
        for item in sorted(items.values(), key=lambda item: item["name"]):
            yield Found(item["name"], item.get("notes", ""), url, note)


def foes(campaign: Campaign, viewer: Viewer, query: Query) -> Iterator[Found]:
    for foe in query.narrow(Foe.objects.filter(campaign=campaign), "name", "tags", "notes"):
        url = _address("bestiary:list", campaign, ending=f"?{urlencode({'q': foe.name})}")
        yield Found(foe.name, _joined(foe.notes, foe.tags), url)


def recaps(campaign: Campaign, viewer: Viewer, query: Query) -> Iterator[Found]:
    nights = Night.objects.filter(campaign=campaign).order_by("-starts_at", "-pk")
    for night in query.narrow(nights, "title", "recap", "draft"):
        if text := night.recap or (night.draft if viewer.is_gm else ""):
            url = _address("nights:night", campaign, night.public_id)
            note = "" if night.recap else "Draft"
            yield Found(night.title, without_markup(text), url, note, night.starts_at)


def fights(campaign: Campaign, viewer: Viewer, query: Query) -> Iterator[Found]:
    encounters = Encounter.objects.filter(campaign=campaign).defer("state")
    if not viewer.is_gm:
        encounters = encounters.exclude(phase=Phase.SETUP)
    for fight in query.narrow(encounters, "name"):
        url = _address("combat:fight", campaign, fight.public_id)
        yield Found(fight.name, "", url, at=fight.created_at if viewer.is_gm else None)
    for battle in query.narrow(Battle.known(campaign, viewer.is_gm).defer("state"), "name"):
        yield Found(
            battle.name, "", _address("battles:battle", campaign, battle.public_id), "Battle"
        )


def maps(campaign: Campaign, viewer: Viewer, query: Query) -> Iterator[Found]:
    for saved in query.narrow(SavedMap.objects.filter(campaign=campaign).defer("layout"), "name"):
        yield Found(saved.name, "", _address("maps:editor", campaign, saved.public_id))


def chronicle(campaign: Campaign, viewer: Viewer, query: Query) -> Iterator[Found]:
    field = "gm_events" if viewer.is_gm else "player_events"
    entries = Entry.objects.filter(campaign=campaign).readable(viewer.is_gm).order_by("-id")

    def page_from(entry: Entry) -> str:
        """A page of the chronicle is named for the entry just after its first."""
        newer = entries.filter(pk__gt=entry.pk).values_list("public_id", flat=True).last()
        page = (
            _address("chronicle:older", campaign, newer)
            if newer
            else _address("chronicle:page", campaign)
        )
        return page()

    for entry in query.narrow(entries.only(field, "actor_name", "state", "created_at"), field):
        text = " ".join(event["text"] for event in getattr(entry, field))
        note = _joined(entry.actor_name, "Undone" if entry.is_undone else "")
        yield Found("", text, partial(page_from, entry), note, entry.created_at)


def _joined(*texts: str) -> str:
    return " · ".join(filter(None, texts))


@dataclass(frozen=True)
class Source:
    key: str
    label: str
    icon: str
    find: Callable[[Campaign, Viewer, Query], Iterator[Found]]
    gm_only: bool = False


SOURCES = [
    Source("journal", "Journal", "book-open", journal),
    Source("characters", "Characters", "book-user", characters),
    Source("gear", "Gear", "backpack", gear),
    Source("foes", "Bestiary", "skull", foes, gm_only=True),
    Source("recaps", "Recaps", "calendar-days", recaps),
    Source("fights", "Fights", "swords", fights),
    Source("maps", "Maps", "map", maps, gm_only=True),
    Source("chronicle", "Chronicle", "scroll-text", chronicle),
]
