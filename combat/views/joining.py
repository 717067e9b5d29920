"""Bringing characters and foes into a fight."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import for_gm
from campaign.answers import raw_values
from campaign.chronicle.changes import changing
from campaign.chronicle.commands import cleaned, command, request_key
from campaign.models import Member
from characters.models import Character
from combat import services
from combat.forms import FoesForm
from combat.table import look_at, playing
from rulesets.core.inputs import read_inputs


@for_gm
@require_safe
def add(request: HttpRequest, member: Member, encounter_id: str) -> HttpResponse:
    table = look_at(member.campaign, encounter_id)
    party = Character.objects.active().filter(campaign=member.campaign)
    context = {
        "encounter": table.encounter,
        "form": FoesForm(table.fight.ground),
        "inputs": table.game.creature.blank_foe().essentials(),
        "absent": party.exclude(public_id__in=table.characters),
    }
    return render(request, "combat/add.html", context)


@for_gm
@command
def add_foes(request: HttpRequest, member: Member, encounter_id: str) -> None:
    ground = look_at(member.campaign, encounter_id).fight.ground
    data = cleaned(FoesForm(ground, request.POST))
    name, count = data["foes"]
    creature = member.campaign.rules.creature.blank_foe(name)
    creature.set_essentials(read_inputs(creature.essentials(), raw_values(request.POST)))
    settings = {key: data[key] for key in ("side", "gap", "alias", "hidden", "habit")}
    with changing(member, request_key(request)) as change, playing(change, encounter_id) as table:
        services.bring_copies(table, creature, count, **settings)


@for_gm
@command
def add_character(
    request: HttpRequest, member: Member, encounter_id: str, character_id: str
) -> None:
    with changing(member, request_key(request)) as change, playing(change, encounter_id) as table:
        services.bring_characters(table, [change.load(Character.objects, public_id=character_id)])
