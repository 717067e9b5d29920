"""The GMs' library of maps."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from campaign.access import for_gm
from campaign.chronicle.changes import changing
from campaign.chronicle.commands import cleaned, command, request_key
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
    data = cleaned(NewMapForm(request.POST))
    with changing(member, request_key(request)) as change:
        saved = library.save_map(change, data["name"], data["terrain"])
    return HttpResponseClientRedirect(saved.get_absolute_url())


@for_gm
@command
def rename(request: HttpRequest, member: Member, map_id: str) -> None:
    name = cleaned(NameForm(request.POST))["name"]
    with changing(member, request_key(request)) as change:
        library.rename_map(change, change.load(SavedMap.objects, public_id=map_id), name)


@for_gm
@command
def duplicate(request: HttpRequest, member: Member, map_id: str) -> HttpResponse:
    with changing(member, request_key(request)) as change:
        copy = library.duplicate_map(change, change.load(SavedMap.objects, public_id=map_id))
    return HttpResponseClientRedirect(copy.get_absolute_url())


@for_gm
@command
def delete(request: HttpRequest, member: Member, map_id: str) -> HttpResponse:
    with changing(member, request_key(request)) as change:
        saved = change.load(SavedMap.objects, public_id=map_id)
        library.delete_map(change, saved)
    messages.success(request, f"{saved.name} is deleted. The chronicle can undo that.")
    return HttpResponseClientRefresh()
