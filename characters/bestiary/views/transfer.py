"""Foes from a file, and to one."""

import re
from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.access import for_gm
from campaign.chronicle.changes import changing
from campaign.chronicle.commands import command
from campaign.ids import new_public_id
from campaign.models import Member
from characters.bestiary import finding, services
from characters.bestiary.files.columns import Column, Columns
from characters.bestiary.files.grid import MAX_COLUMNS, MAX_MEGABYTES, require_size
from characters.bestiary.files.reading import Reading
from characters.bestiary.files.writing import as_csv
from characters.bestiary.models import PendingFile
from characters.bestiary.profile import (
    MAX_FOES,
    NAME,
    Profile,
    essentials_of,
    key_of,
    starting_profiles,
)
from rulesets.core.inputs import in_words
from rulesets.core.refusal import Refusal

PREVIEWED = 50


@for_gm
@require_safe
def start(request: HttpRequest, member: Member) -> HttpResponse:
    limits = f"{MAX_MEGABYTES} MB, {MAX_FOES:,} foes and {MAX_COLUMNS} columns"
    context = {"columns": Columns(member.campaign.rules).all, "limits": limits}
    return render(request, "bestiary/import.html", context)


@for_gm
@command
def upload(request: HttpRequest, member: Member) -> HttpResponse:
    if not (file := request.FILES.get("file")):
        raise Refusal("Choose a file first.")
    require_size(file.size or 0)
    content = file.read()
    # What is no table at all is refused here, and never stored.
    Reading(content, member.campaign.rules)
    fields = {"public_id": new_public_id(), "name": (file.name or "")[-80:], "content": content}
    pending, _ = PendingFile.objects.update_or_create(member=member, defaults=fields)
    return redirect("bestiary:preview", member.campaign.public_id, pending.public_id)


@never_cache
@for_gm
@require_safe
def preview(request: HttpRequest, member: Member, file_id: str) -> HttpResponse:
    try:
        pending, reading = _read(member, file_id, request.GET)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("bestiary:import", member.campaign.public_id)
    present = set(member.campaign.foe_set.values_list("key", flat=True))
    known = [key_of(str(foe[NAME.key])) in present for foe in reading.foes]
    columns = [column for column in reading.given if column.field is not NAME]
    rows = [
        (foe[NAME.key], is_known, [_cell(column, foe) for column in columns])
        for foe, is_known in zip(reading.foes[:PREVIEWED], known, strict=False)
    ]
    context = {"pending": pending, "reading": reading, "columns": columns, "rows": rows}
    return render(request, "bestiary/preview.html", context | {"known": sum(known)})


def _cell(column: Column, foe: Profile) -> str:
    value = foe[column.field.key]
    return "" if value == "" else in_words(column.field, value)


@for_gm
@command
def confirm(request: HttpRequest, member: Member, file_id: str) -> HttpResponse:
    bestiary = redirect("bestiary:list", member.campaign.public_id)
    key = f"import-{file_id}"
    if member.campaign.entries.filter(request_key=key).exists():
        return bestiary
    pending, reading = _read(member, file_id, request.POST)
    if reading.problems:
        raise Refusal(f"Nothing was imported. {reading.problems[0]}")
    updating = request.POST.get("known") == "update"
    update = [column.field.key for column in reading.given if updating]
    with changing(member, key) as change:
        tally = services.take_in(change, reading.foes, pending.name, update)
        pending.delete()
    messages.success(request, f"{pending.name}: {tally}.")
    return bestiary


def _read(member: Member, file_id: str, choices: QueryDict) -> tuple[PendingFile, Reading]:
    if not (pending := PendingFile.objects.filter(member=member, public_id=file_id).first()):
        raise Refusal("That file has been imported or replaced. Choose a file again.")
    chosen = {
        int(match[1]): choices.get(name, "")
        for name in choices
        if (match := re.fullmatch(r"column-([0-9]{1,3})", name))
    }
    content, sheet = bytes(pending.content), choices.get("sheet", "")
    return pending, Reading(content, member.campaign.rules, sheet, chosen)


@for_gm
@require_safe
def export(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    foes = finding.search(campaign, request.GET.get("q", ""), request.GET.get("tag", ""))
    essentials = essentials_of(campaign.rules)
    return _download(member, f"{campaign.name} foes", (foe.profile(essentials) for foe in foes))


@for_gm
@require_safe
def template(request: HttpRequest, member: Member) -> HttpResponse:
    game = member.campaign.rules
    examples = [foe | {NAME.key: "Example foe"} for foe in starting_profiles(game)[2:3]]
    return _download(member, f"{game.name} foes template", examples)


def _download(member: Member, name: str, profiles: Iterable[Profile]) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name)}.csv")
    return HttpResponse(
        as_csv(member.campaign.rules, profiles),
        "text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
