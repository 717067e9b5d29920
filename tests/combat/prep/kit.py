from django.urls import reverse

from campaign.chronicle.undo import next_undo
from combat.prep.loot import pile_of
from combat.prep.models import Plan
from tests.combat.kit import accepted


def url(fight, name, *ids):
    return reverse(f"prep:{name}", args=[fight.campaign.public_id, fight.id, *ids])


def send(fight, name, /, *ids, by=None, **data):
    return fight.post(by or fight.gm, url(fight, name, *ids), **data)


def hold_back(fight, *names, name=""):
    accepted(send(fight, "hold_back", name=name, who=[fight.who(each).id for each in names]))
    return fight.table.encounter.waves.last().public_id


def copy_of(fight):
    response = send(fight, "copy")
    twin = fight.in_another_tab()
    twin.id = fight.campaign.encounter_set.latest("pk").public_id
    assert response.headers["HX-Redirect"] == url(twin, "page")
    return twin


def _rows(fight):
    encounter = fight.table.encounter
    return pile_of(Plan.of(encounter), encounter).rows()


def loot(fight):
    return {item.name: item.quantity for _, item in _rows(fight)}


def key_of(fight, name):
    return next(key for key, item in _rows(fight) if item.name == name)


def undo_loot(fight, member=None):
    scope = Plan.of(fight.table.encounter).public_id
    return fight.undo(member, next_undo(fight.campaign, scope))


def carried(character, name):
    character.refresh_from_db()
    return sum(item.quantity for item in character.creature().gear.values() if item.name == name)
