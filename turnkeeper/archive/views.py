from contextlib import suppress
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.access import for_gm, for_members
from campaign.accounts.requests import SignedInRequest
from campaign.chronicle.changes import AlreadyDone, changing
from campaign.chronicle.commands import command, request_key
from campaign.ids import new_public_id
from campaign.models import Member
from campaign.views.invitations import invitation_links
from characters.sheet.feed import find_character
from rulesets.core.refusal import Refusal
from turnkeeper.archive import character_file, importing, newcomers, places, unpacking
from turnkeeper.archive.downloads import download
from turnkeeper.archive.packing import pack
from turnkeeper.archive.readable import pack_copy
from turnkeeper.archive.untrusted import reading

NO_FILE = "Choose a file first."


@for_members
def page(request: HttpRequest, member: Member) -> HttpResponse:
    characters = member.campaign.character_set.only("name", "public_id", "runner", "campaign")
    context = {
        "characters": [one for one in characters if one.is_open_to(member)],
        "vacant": member.is_gm and places.vacant(member.campaign).count(),
    }
    return render(request, "archive/page.html", context)


@for_gm
@require_safe
def export_campaign(request: HttpRequest, member: Member) -> FileResponse:
    return download(request, member.campaign.name, ".zip", partial(pack, member))


@for_members
@require_safe
def export_copy(request: HttpRequest, member: Member) -> FileResponse:
    return download(request, member.campaign.name, "-readable.zip", partial(pack_copy, member))


@for_members
@require_safe
def export_character(request: HttpRequest, member: Member, character_id: str) -> FileResponse:
    character = find_character(member.campaign, character_id)
    if not character.is_open_to(member):
        raise PermissionDenied(f"Only the GM and whoever runs {character.name} can export them.")
    text = character_file.write(character, member.is_gm)
    return download(request, character.name, ".json", lambda file: file.write(text.encode()))


# Going back must give a new request key, or a second file would count as the first.
@never_cache
@login_required
def import_campaign(request: SignedInRequest) -> HttpResponse:
    context = {"request_key": new_public_id(), "most_megabytes": unpacking.MOST_MEGABYTES}
    if request.method == "POST":
        try:
            if (upload := request.FILES.get("file")) is None or upload.file is None:
                raise Refusal(NO_FILE)
            gm = importing.import_campaign(request.user, upload.file, request_key(request))
        except Refusal as refusal:
            context["refusal"] = str(refusal)
        else:
            messages.success(request, f"{gm.campaign.name} is imported.")
            if places.vacant(gm.campaign).exists():
                return redirect("archive:places", gm.campaign.public_id)
            return redirect(gm.campaign)
    return render(request, "archive/import_campaign.html", context)


@for_gm
def former_members(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "places": places.places_in(member.campaign),
        "joined": list(places.joined(member.campaign)),
        "links": invitation_links(request, member),
    }
    return render(request, "archive/places.html", context)


@for_gm
@command
def give_place(request: HttpRequest, member: Member) -> HttpResponse:
    with suppress(AlreadyDone), changing(member, request_key(request)) as change:
        told = places.give(change, request.POST.get("seat", ""), request.POST.get("heir", ""))
        messages.success(request, told)
    return redirect("archive:places", member.campaign.public_id)


@never_cache
@for_members
def import_character(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"request_key": new_public_id(), "most_megabytes": character_file.MOST_MEGABYTES}
    if request.method == "POST":
        try:
            return _take_character(request, member)
        except AlreadyDone:
            return redirect("characters:list", member.campaign.public_id)
        except Refusal as refusal:
            context["refusal"] = str(refusal)
    return render(request, "archive/import_character.html", context)


def _take_character(request: HttpRequest, member: Member) -> HttpResponse:
    """One who is already here is asked about first, and the answer sends the file back."""
    if upload := request.FILES.get("file"):
        content = upload.read(character_file.MOST_MEGABYTES * 2**20 + 1)
    elif not (content := request.POST.get("content", "").encode()):
        raise Refusal(NO_FILE)
    file = character_file.read(content, member.campaign)
    with reading("the portrait"):
        portrait = file.picture()
    choice = request.POST.get("choice")
    with changing(member, request_key(request)) as change:
        twin = newcomers.already_here(change.campaign, file)
        if choice == "update":
            return redirect(newcomers.update(change, member, file, portrait))
        if choice == "add" or twin is None:
            return redirect(newcomers.add(change, member, file, portrait))
    context = {
        "file": file,
        "twin": twin,
        "may_update": twin.is_open_to(member),
        "request_key": new_public_id(),
    }
    return render(request, "archive/already_here.html", context)
