"""The game's own sections of the sheet, saved a field at a time."""

from dataclasses import dataclass

from django.http import HttpRequest

from campaign.access import for_members
from campaign.chronicle.commands import command
from campaign.models import Member
from characters import services
from characters.forms import is_rating
from characters.models import Character
from characters.sheet.editing import editing, read_edit
from characters.sheet.page import Page
from rulesets.core.creature import Creature, Section
from rulesets.core.inputs import Input
from rulesets.core.refusal import Refusal


@dataclass(frozen=True)
class Line:
    """A field as the sheet draws it."""

    field: Input

    @property
    def widget(self) -> str:
        return "rating" if is_rating(self.field) else self.field.widget

    @property
    def words(self) -> str:
        return services.in_words(self.field, self.field.default)


def draw(page: Page) -> str:
    sections = []
    for section in _sections(page.character, page.creature):
        lines = [Line(field) for field in section.fields if page.for_gm or not field.gm_only]
        if lines or section.derived:
            sections.append(
                {
                    "title": section.title,
                    "derived": section.derived,
                    "shown": [line for line in lines if not line.field.folded],
                    "folded": [line for line in lines if line.field.folded],
                }
            )
    return page.render("fields", sections=sections)


@for_members
@command
def set_field(request: HttpRequest, member: Member, character_id: str) -> None:
    with editing(request, member, character_id) as (change, character):
        field = _field(character, request.POST.get("key", ""))
        if field.gm_only and not member.is_gm:
            raise Refusal(f"Only the {change.campaign.rules.gm_title} can change {field.label}.")
        services.set_field(change, character, field, read_edit(request, field))


def _sections(character: Character, creature: Creature) -> list[Section]:
    campaign = character.campaign
    return creature.sections(campaign.rules.house_rules.model_validate(campaign.house_rules))


def _field(character: Character, key: str) -> Input:
    for section in _sections(character, character.creature()):
        for field in section.fields:
            if field.key == key:
                return field
    raise Refusal("This sheet has no such field.")
