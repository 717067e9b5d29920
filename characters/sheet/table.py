"""The character's place at the table: whose dice, who runs it, its copies, and leaving."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.access import for_gm, for_members
from campaign.chronicle.changes import AlreadyDone
from campaign.chronicle.commands import command, request_key
from campaign.models import Member
from characters import services
from characters.forms import runner_choices
from characters.models import Character
from characters.sheet.editing import editing, read_edit
from characters.sheet.page import Page
from rulesets.core.inputs import Pick, Toggle

REAL_DICE = Toggle("real_dice", "I roll real dice")
RETIRED = Toggle("retired", "Retired")


def draw(page: Page) -> str:
    return page.render("table", runner=_runner_field(page.character) if page.editable else None)


def _runner_field(character: Character) -> Pick:
    present = character.runner.public_id if character.runner else ""
    return Pick("runner", "Run by", present, choices=runner_choices(character.campaign))


@for_members
@command
def set_real_dice(request: HttpRequest, member: Member, character_id: str) -> None:
    with editing(request, member, character_id) as (change, character):
        services.set_real_dice(change, character, bool(read_edit(request, REAL_DICE)))


@for_members
@command
def hand_over(request: HttpRequest, member: Member, character_id: str) -> None:
    with editing(request, member, character_id) as (change, character):
        chosen = str(read_edit(request, _runner_field(character)))
        runner = change.campaign.members.filter(public_id=chosen).first()
        services.hand_over(change, character, runner)


@for_members
@command
def set_retired(request: HttpRequest, member: Member, character_id: str) -> None:
    with editing(request, member, character_id) as (change, character):
        services.set_retired(change, character, bool(read_edit(request, RETIRED)))


@for_members
@command
def duplicate(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    try:
        with editing(request, member, character_id) as (change, character):
            copy = services.duplicate(change, character)
    except AlreadyDone:
        copy = Character.made_by(member.campaign, request_key(request))
    return redirect(copy)


@for_gm
@command
def delete(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    with suppress(AlreadyDone), editing(request, member, character_id) as (change, character):
        services.delete_character(change, character)
    return redirect("characters:list", member.campaign.public_id)
