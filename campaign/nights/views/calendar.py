from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.access import even_if_archived, for_members
from campaign.addresses import SharedLink, shareable_url
from campaign.models import Member
from campaign.nights.models import CalendarLink


@for_members
@require_safe
@never_cache
def page(request: HttpRequest, member: Member) -> HttpResponse:
    context = {}
    if link := CalendarLink.objects.filter(member=member).first():
        url = shareable_url(request, link.get_absolute_url())
        context = {"link": SharedLink(url), "webcal": f"webcal://{url.partition('://')[2]}"}
    return render(request, "nights/calendar.html", context)


@for_members
@even_if_archived
@require_POST
def make(request: HttpRequest, member: Member) -> HttpResponse:
    CalendarLink.objects.get_or_create(member=member)
    return redirect("nights:calendar", member.campaign.public_id)


@for_members
@even_if_archived
@require_POST
def revoke(request: HttpRequest, member: Member) -> HttpResponse:
    CalendarLink.objects.filter(member=member).delete()
    messages.success(request, "That link no longer works.")
    return redirect("nights:calendar", member.campaign.public_id)


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    from campaign.nights.ical import calendar_of  # Slow to import.

    links = CalendarLink.objects.select_related("member__campaign")
    link = get_object_or_404(links, token=token, member__user__is_active=True)
    calendar = calendar_of(link.member.campaign, partial(shareable_url, request))
    return HttpResponse(calendar, "text/calendar; charset=utf-8")
