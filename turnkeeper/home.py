"""The two front pages: a person's campaigns, and one campaign at a glance."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import for_members
from campaign.accounts.models import User
from campaign.accounts.services import has_host
from campaign.live.pages import live_context
from campaign.models import Member
from campaign.views.invitations import invitation_links
from turnkeeper.home_feed import HomeFeed


def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return redirect("accounts:sign_in" if has_host() else "accounts:sign_up")
    seats = (
        Member.objects.filter(user=request.user)
        .select_related("campaign")
        .prefetch_related("campaign__members__user")
        .order_by("-joined_at")
    )
    context = {
        "current": [seat for seat in seats if not seat.campaign.is_archived],
        "archived": [seat for seat in seats if seat.campaign.is_archived],
    }
    return render(request, "home.html", context)


@for_members
def campaign_home(request: HttpRequest, member: Member) -> HttpResponse:
    context = live_context(HomeFeed, request, member)
    if member.campaign.members.filter(user__is_active=True).count() == 1:
        context["links"] = invitation_links(request, member)
    return render(request, "campaign/home.html", context)
