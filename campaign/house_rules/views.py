from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import for_gm, for_members
from campaign.answers import raw_values
from campaign.chronicle.changes import changing
from campaign.chronicle.commands import command, request_key
from campaign.house_rules.feed import HouseRulesFeed
from campaign.house_rules.services import set_house_rule
from campaign.live.pages import live_context
from campaign.models import Member
from rulesets.core.refusal import Refusal


@for_members
@require_safe
def page(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "house_rules/page.html", live_context(HouseRulesFeed, request, member))


@for_gm
@command
def set_rule(request: HttpRequest, member: Member) -> None:
    key = request.POST.get("rule", "")
    typed = raw_values(request.POST).get(key)
    if typed is None:
        raise Refusal("No value was sent for that house rule.")
    with changing(member, request_key(request)) as change:
        set_house_rule(change, key, typed, request.POST.get("seen"))


@for_gm
@command
def reset_rule(request: HttpRequest, member: Member) -> None:
    with changing(member, request_key(request)) as change:
        set_house_rule(change, request.POST.get("rule", ""), None)
