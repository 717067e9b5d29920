"""The main pages and commands outside a fight, for the query counts and for the benchmark."""

from django.urls import reverse

from campaign.journal.models import Page
from campaign.live.feeds import Viewer
from campaign.nights.models import Night
from tests.large.rows import hero_of

# A numbered page past the end gives the last.
END = 99_999


def _address(member, name, *ids, query=""):
    return reverse(name, args=[member.campaign.public_id, *ids]) + query


def _near_the_end(rows, page_size):
    """The id that names a full last page."""
    return list(rows.reverse().values_list("public_id", flat=True)[: page_size + 1])[-1]


def pages(member, player):
    """Each address that the member may open, by a label."""
    campaign, hero = member.campaign, hero_of(player).public_id
    entries = campaign.entries.readable(member.is_gm).order_by("-pk")
    town = campaign.page_set.get(title="Brinewell").public_id
    night = Night.played(campaign).last().public_id

    def at(name, *ids, query=""):
        return _address(member, name, *ids, query=query)

    def numbered(label, name, *ids, keys=("page",)):
        last = "?" + "&".join(f"{key}={END}" for key in keys)
        return {label: at(name, *ids), f"{label}, last page": at(name, *ids, query=last)}

    history = entries.about(hero_of(player))
    line = _near_the_end(campaign.driftline_set.order_by("-pk"), 20)
    found = {
        "Home": at("campaign_home"),
        "Characters": at("characters:list"),
        "Sheet": at("characters:sheet", hero),
        "Sheet's history": at("characters:history", hero),
        "Sheet's history, last page": at(
            "characters:older_history", hero, _near_the_end(history, 40)
        ),
        "Chronicle": at("chronicle:page"),
        "Chronicle, last page": at("chronicle:older", _near_the_end(entries, 40)),
        "Inbox": at("inbox:page"),
        "Inbox, last page": at("inbox:older", _near_the_end(member.notices.order_by("-pk"), 30)),
        "Stash": at("inventory:stash"),
        "Rest": at("recovery:rest"),
        "Drift": at("recovery:drift"),
        "Drift, last page": at("recovery:drift", query=f"?before={line}"),
        **numbered("Dreams", "recovery:dreams"),
        **numbered("Schedule", "recovery:schedule", keys=("due", "ran")),
        **numbered("Fights", "combat:list", keys=("page", "prepared", "battles")),
        **numbered("Nights", "nights:list", keys=("coming", "played")),
        "Oldest night": at("nights:night", night),
        "Oldest night's chronicle": at("nights:chronicle", night),
        **numbered("Journal", "journal:list"),
        "Journal, by tag and title": at("journal:list", query=f"?tag=lore&order=title&page={END}"),
        "Page that all others link to": at("journal:page", town),
        **numbered("Page's versions", "journal:history", town),
        "Suggested pages": at("journal:suggest", query="?title=wa"),
    }
    if member.is_gm:
        prepared = campaign.encounter_set.filter(phase="setup").last().public_id
        found |= {
            **numbered("Bestiary", "bestiary:list"),
            "Bestiary, searched": at("bestiary:list", query="?q=salt+coin"),
            "Suggested foes": at("combat:add", prepared, query="?foes=ba"),
            "Fights for a foe": at("combat:pick_fight", campaign.foe_set.first().public_id),
            "Plan of a fight": at("prep:page", prepared),
            **numbered("Maps", "maps:library"),
            "Maps for a fight": at("maps:choose", prepared),
        }
    return found


def searches(member):
    campaign = member.campaign
    entries = campaign.entries.readable(member.is_gm).order_by("-pk")
    by_title = Page.readable(campaign, Viewer.of(member)).order_by("key", "pk")
    queries = {
        "a common word": "the",
        "no hit": "xylophone",
        "three words": "zoe+warm+brinewell",
        "a word of every secret passage": "conspiracy",
        "journal, last page": f"conspiracy&kind=journal&after={_near_the_end(by_title, 25)}",
        "chronicle, last page": f"e&kind=chronicle&after={_near_the_end(entries, 25)}",
    }
    return {
        f"Search, {label}": _address(member, "search", query=f"?q={query}")
        for label, query in queries.items()
    }


def commands(gm, player):
    """Each as an address and its fields. The GM can undo any of them, except the roll."""
    hero = hero_of(player)
    track = hero.creature().tracks()[0].key
    drift = {"characters": hero.public_id, "amount": 1, "cause": "An omen"}
    return {
        "Roll": (_address(gm, "roll"), {"expression": "2d6"}),
        "Harm": (
            _address(gm, "characters:change_track", hero.public_id),
            {"track": track, "amount": 1},
        ),
        "Add gear": (_address(gm, "inventory:add", hero.public_id), {"name": "Chalk"}),
        "Move the clock": (_address(gm, "clock:step"), {"minutes": 10}),
        "Book Drift": (_address(gm, "recovery:adjust_drift"), drift),
        "Write a page": (
            _address(gm, "journal:create"),
            {"title": "The ferry", "kind": "note", "audience": "all", "body": "At [[Brinewell]]."},
        ),
    }


def undo_of_last_step(gm):
    """Its address, or nothing if the last entry is not a step."""
    last = gm.campaign.entries.latest("pk")
    return _address(gm, "chronicle:undo", last.public_id) if last.state == "done" else ""
