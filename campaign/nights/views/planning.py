from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import for_gm, for_members
from campaign.accounts.requests import posted
from campaign.chronicle.changes import Change, changing
from campaign.chronicle.commands import command, request_key
from campaign.digests import digest
from campaign.ids import new_public_id
from campaign.live.pages import live_context
from campaign.models import Member
from campaign.nights import planning
from campaign.nights.feeds import NightFeed, NightsFeed
from campaign.nights.forms import NightForm
from campaign.nights.models import Night
from campaign.nights.telling import start_for, zone_of
from campaign.nights.views.editing import saved
from rulesets.core.refusal import Stale


@for_members
def listing(request: HttpRequest, member: Member) -> HttpResponse:
    subject = f"{request.GET.get('coming', 1)}:{request.GET.get('played', 1)}"
    return render(request, "nights/list.html", live_context(NightsFeed, request, member, subject))


@for_members
def page(request: HttpRequest, member: Member, night_id: str) -> HttpResponse:
    return render(request, "nights/night.html", live_context(NightFeed, request, member, night_id))


@for_gm
def new(request: HttpRequest, member: Member) -> HttpResponse:
    form = NightForm(posted(request), zone_of(member))

    def save(change: Change) -> None:
        assert form.rhythm
        planning.schedule(change, form.details, form.rhythm, form.cleaned_data.get("count", 1))

    if saved(request, member, form, save):
        return redirect("nights:list", member.campaign.public_id)
    return render(request, "nights/form.html", {"form": form, "request_key": new_public_id()})


@for_gm
def edit(request: HttpRequest, member: Member, night_id: str) -> HttpResponse:
    night = get_object_or_404(member.campaign.night_set, public_id=night_id)
    form = NightForm(posted(request), zone_of(member), night)

    def save(change: Change) -> None:
        current = change.load(change.campaign.night_set, pk=night.pk)
        if request.POST.get("seen") != _digest_of(current):
            state = "is planned for" if current.is_ahead else "has begun, as planned for"
            raise Stale(
                f"This changed while you were editing: “{current.title}” {state} "
                f"{start_for(member, current.starts_at)}. Save again to go over that."
            )
        planning.edit(change, current, form.details, form.rhythm)

    if saved(request, member, form, save):
        return redirect(night)
    context = {"form": form, "night": night, "seen": _digest_of(night)}
    return render(request, "nights/form.html", context | {"request_key": new_public_id()})


@for_gm
@command
def cancel(request: HttpRequest, member: Member, night_id: str) -> None:
    with changing(member, request_key(request)) as change:
        night = change.load(change.campaign.night_set, public_id=night_id)
        planning.cancel(change, night, and_the_rest="rest" in request.POST)


@for_gm
@command
def reinstate(request: HttpRequest, member: Member, night_id: str) -> None:
    with changing(member, request_key(request)) as change:
        planning.reinstate(change, change.load(change.campaign.night_set, public_id=night_id))


@for_gm
@command
def extend(request: HttpRequest, member: Member, night_id: str) -> None:
    with changing(member, request_key(request)) as change:
        planning.extend(change, change.load(change.campaign.night_set, public_id=night_id))


@for_members
@command
def answer(request: HttpRequest, member: Member, night_id: str) -> None:
    with changing(member, request_key(request)) as change:
        night = change.load(change.campaign.night_set, public_id=night_id)
        choice, start = (request.POST.get(name, "") for name in ("choice", "start"))
        planning.answer(change, night, choice, seen_start=start)


def _digest_of(night: Night) -> str:
    return digest(night.title, night.place, night.starts_at, night.minutes, night.is_ahead)
