from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import for_gm, for_members
from campaign.chronicle.changes import changing
from campaign.chronicle.commands import cleaned, command, request_key
from campaign.live.pages import live_context
from campaign.models import Member
from characters.models import Character
from characters.recovery.drift import ledger
from characters.recovery.drift.feed import DriftFeed
from characters.recovery.drift.forms import AdjustmentForm, ThresholdForm
from characters.recovery.models import Threshold


@for_members
def page(request: HttpRequest, member: Member, character_id: str = "") -> HttpResponse:
    subject = f"{request.GET.get('by', '')}:{character_id}:{request.GET.get('before', '')}"
    context = live_context(DriftFeed, request, member, subject)
    if context["viewer"].is_gm and not member.campaign.is_archived:
        initial = {"characters": [character_id]}
        context["adjustment"] = AdjustmentForm(member.campaign, initial=initial)
        context["threshold"] = ThresholdForm()
    return render(request, "recovery/drift/page.html", context)


@for_gm
@command
def adjust(request: HttpRequest, member: Member) -> None:
    with changing(member, request_key(request)) as change:
        data = cleaned(AdjustmentForm(change.campaign, request.POST))
        for character in change.load_all(
            Character.objects.filter(public_id__in=data["characters"])
        ):
            ledger.book(change, character, data["amount"], data["cause"])


@for_gm
@command
def add_threshold(request: HttpRequest, member: Member) -> None:
    if not member.campaign.rules.ledger:
        raise Http404
    data = cleaned(ThresholdForm(request.POST))
    with changing(member, request_key(request)) as change:
        ledger.add_threshold(change, data["name"], data["value"])


@for_gm
@command
def remove_threshold(request: HttpRequest, member: Member, threshold_id: str) -> None:
    with changing(member, request_key(request)) as change:
        ledger.remove_threshold(change, change.load(Threshold.objects, public_id=threshold_id))
