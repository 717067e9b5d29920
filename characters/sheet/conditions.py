"""Conditions: the game's own, with their reminders, and any that the table makes up."""

from django.http import HttpRequest

from campaign.access import for_members
from campaign.chronicle.commands import command
from campaign.models import Member
from characters import services
from characters.sheet.editing import editing
from characters.sheet.page import Page
from rulesets.core.inputs import Text

CONDITION = Text("name", "The condition’s name", max_length=40, required=True)


def draw(page: Page) -> str:
    known, held = page.creature.known_conditions, page.creature.sheet.conditions
    return page.render(
        "conditions",
        conditions=[(key, held[key], known.get(key)) for key in sorted(held)],
        suggestions=[kind.name for key, kind in known.items() if key not in held],
    )


@for_members
@command
def add(request: HttpRequest, member: Member, character_id: str) -> None:
    with editing(request, member, character_id) as (change, character):
        services.add_condition(change, character, CONDITION.read(request.POST.get("name", "")))


@for_members
@command
def remove(request: HttpRequest, member: Member, character_id: str) -> None:
    with editing(request, member, character_id) as (change, character):
        services.remove_condition(change, character, request.POST.get("key", ""))
