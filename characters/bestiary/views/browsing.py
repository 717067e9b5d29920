"""The bestiary's page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from campaign.access import for_gm
from campaign.live.pages import live_context
from campaign.models import Member
from characters.bestiary import finding
from characters.bestiary.feed import BestiaryFeed
from characters.bestiary.profile import essentials_of

PER_PAGE = 24


@for_gm
@require_safe
@vary_on_headers("HX-Request")
def bestiary(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    text, tag = request.GET.get("q", ""), request.GET.get("tag", "")
    page = Paginator(finding.search(campaign, text, tag), PER_PAGE).get_page(
        request.GET.get("page")
    )
    essentials = essentials_of(campaign.rules)
    context = {
        "text": text,
        "tag": tag,
        "tags": finding.common_tags(campaign),
        "page": page,
        "cards": [(foe, finding.facts(foe, essentials)) for foe in page],
        "other_tables": finding.other_tables(member),
    }
    if "HX-Request" in request.headers:
        return render(request, "bestiary/results.html", context)
    context |= live_context(BestiaryFeed, request, member)
    return render(request, "bestiary/list.html", context)
