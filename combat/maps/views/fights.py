"""The Map control of a fight's page."""

from contextlib import suppress
from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign.access import for_gm
from campaign.chronicle.changes import AlreadyDone, changing
from campaign.chronicle.commands import cleaned, command, request_key
from campaign.models import Member
from combat.maps import fog, library
from combat.maps.editing import map_under
from combat.maps.forms import BlankMapForm, NameForm
from combat.maps.limits import LIMITS
from combat.maps.models import SavedMap
from combat.table import look_at, playing
from rulesets.core.ground.hexmap import HexMap

BANKS_SHOWN = 8
THUMBNAILS_SHOWN = 6


@for_gm
@require_safe
def choose(request: HttpRequest, member: Member, encounter_id: str) -> HttpResponse:
    table = look_at(member.campaign, encounter_id)
    ground, everyone = table.fight.ground, table.scene.combatants
    maps = member.campaign.savedmap_set.all()
    banks = fog.banks(ground.terrain) if isinstance(ground, HexMap) else ()
    context = {
        "encounter": table.encounter,
        "has_map": ground.is_map,
        "banks": [
            (
                bank,
                [one.name for one in everyone if one.in_fog and ground.spots[one.id] in bank.hexes],
            )
            for bank in islice(banks, BANKS_SHOWN)
        ],
        "newest": maps[:THUMBNAILS_SHOWN],
        "older": maps.defer("layout")[THUMBNAILS_SHOWN:],
        "blank_form": BlankMapForm(auto_id="blank-%s"),
        "name_form": NameForm(auto_id="keep-%s", initial={"name": table.encounter.name}),
    }
    return render(request, "maps/choose.html", context | LIMITS)


@for_gm
@command
def use(request: HttpRequest, member: Member, encounter_id: str, map_id: str) -> None:
    with changing(member, request_key(request)) as change, playing(change, encounter_id) as table:
        library.lay_map(table, change.load(SavedMap.objects, public_id=map_id).terrain)


@for_gm
@command
def use_blank(request: HttpRequest, member: Member, encounter_id: str) -> HttpResponse:
    terrain = cleaned(BlankMapForm(request.POST))["terrain"]
    with (
        suppress(AlreadyDone),
        changing(member, request_key(request)) as change,
        playing(change, encounter_id) as table,
    ):
        library.lay_map(table, terrain)
    return redirect("maps:editor", member.campaign.public_id, encounter_id)


@for_gm
@command
def go_without(request: HttpRequest, member: Member, encounter_id: str) -> None:
    with changing(member, request_key(request)) as change, playing(change, encounter_id) as table:
        library.lay_map(table, None)


@for_gm
@command
def keep(request: HttpRequest, member: Member, encounter_id: str) -> HttpResponse:
    name = cleaned(NameForm(request.POST))["name"]
    with changing(member, request_key(request)) as change:
        terrain = map_under(look_at(change.campaign, encounter_id).scene).terrain
        saved = library.save_map(change, name, terrain)
    return render(request, "maps/kept.html", {"saved": saved})
