"""The portrait's commands. The heading draws it."""

from django.http import HttpRequest

from campaign import uploads
from campaign.access import for_members
from campaign.chronicle.commands import command
from campaign.models import Member
from characters import services
from characters.sheet.editing import editing

SIDE = 384


@for_members
@command
def upload(request: HttpRequest, member: Member, character_id: str) -> None:
    picture = uploads.reencode(request.FILES.get("picture"), SIDE, square=True)
    with editing(request, member, character_id) as (change, character):
        services.set_portrait(change, character, uploads.keep(change.campaign, picture))


@for_members
@command
def remove(request: HttpRequest, member: Member, character_id: str) -> None:
    with editing(request, member, character_id) as (change, character):
        services.set_portrait(change, character, "")
