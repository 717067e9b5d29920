"""The GMs' library of maps."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaign.access import for_gm
from campaign.chronicle.changes import AlreadyDone, changing
from campaign.chronicle.commands import cleaned, command, redirect_back, request_key
from campaign.models import Member
from combat.maps import library
from combat.maps.forms import NameForm, NewMapForm
from combat.maps.limits import LIMITS
from combat.maps.models import SavedMap

MAPS_PER_PAGE = 12


@for_gm
@require_safe
def shelf(request: HttpRequest, member: Member) -> HttpResponse:
    maps = Paginator(member.campaign.savedmap_set.all(), MAPS_PER_PAGE)
    context = {"maps": maps.get_page(request.GET.get("page")), "form": NewMapForm()}
    return render(request, "maps/library.html", context | LIMITS)


@for_gm
@command
def new(request: HttpRequest, member: Member) -> HttpResponse:
    data, key = cleaned(NewMapForm(request.POST)), request_key(request)
    with suppress(AlreadyDone), changing(member, key) as change:
        library.save_map(change, data["name"], data["terrain"])
    return redirect(SavedMap.made_by(member.campaign, key))


@for_gm
@command
def rename(request: HttpRequest, member: Member, map_id: str) -> None:
    name = cleaned(NameForm(request.POST))["name"]
    with changing(member, request_key(request)) as change:
        library.rename_map(change, change.load(SavedMap.objects, public_id=map_id), name)


@for_gm
@command
def duplicate(request: HttpRequest, member: Member, map_id: str) -> HttpResponse:
    key = request_key(request)
    with suppress(AlreadyDone), changing(member, key) as change:
        library.duplicate_map(change, change.load(SavedMap.objects, public_id=map_id))
    return redirect(SavedMap.made_by(member.campaign, key))


@for_gm
@command
def delete(request: HttpRequest, member: Member, map_id: str) -> HttpResponse:
    with suppress(AlreadyDone), changing(member, request_key(request)) as change:
        library.delete_map(change, change.load(SavedMap.objects, public_id=map_id))
    saved = get_object_or_404(SavedMap.all_objects, campaign=member.campaign, public_id=map_id)
    messages.success(request, f"{saved.name} is deleted. The chronicle can undo that.")
    return redirect_back(request)
