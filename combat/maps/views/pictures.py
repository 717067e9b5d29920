"""Who gets which version of a map's picture."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaign import uploads
from campaign.access import for_gm, for_members
from campaign.live.feeds import Viewer
from campaign.models import Campaign, Member
from combat.display.models import DisplayLink
from combat.display.services import fight_on_show
from combat.maps import pictures
from combat.table import Table, look_at
from rulesets.core.ground.hexmap import HexMap


@for_gm
@require_safe
def original(request: HttpRequest, member: Member, original_name: str) -> HttpResponse:
    picture = uploads.read(member.campaign, original_name, pictures.SHELF)
    return uploads.respond(pictures.small(picture) if "small" in request.GET else picture)


@for_members
@require_safe
def for_players(
    request: HttpRequest, member: Member, encounter_id: str, version: str
) -> HttpResponse:
    table = look_at(member.campaign, encounter_id)
    if not table.is_open_to(Viewer.of(member)):
        raise Http404
    return _copy(member.campaign, table, version)


@require_safe
def for_display(request: HttpRequest, token: str, version: str) -> HttpResponse:
    campaign = get_object_or_404(DisplayLink, token=token).campaign
    if (encounter := fight_on_show(campaign)) is None:
        raise Http404
    return _copy(campaign, look_at(campaign, encounter.public_id), version)


def _copy(campaign: Campaign, table: Table, version: str) -> HttpResponse:
    ground = table.fight.ground
    if not isinstance(ground, HexMap) or not (current := pictures.version(ground.terrain)):
        return HttpResponse(status=204)
    if version != current:
        return HttpResponseRedirect(f"../{current}/")
    return uploads.respond(pictures.players_copy(campaign, ground.terrain))
