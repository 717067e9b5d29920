from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import for_gm, for_members
from campaign.chronicle import undo as steps
from campaign.chronicle.commands import command, request_key
from campaign.chronicle.feed import ChronicleFeed
from campaign.live.pages import live_context
from campaign.models import Member


@for_members
def page(request: HttpRequest, member: Member, before: str = "") -> HttpResponse:
    context = live_context(ChronicleFeed, request, member, before)
    return render(request, "chronicle/page.html", context)


@for_members
@command
def undo(request: HttpRequest, member: Member, entry_id: str) -> None:
    steps.undo(member, entry_id, request_key(request))


@for_gm
@command
def redo(request: HttpRequest, member: Member, entry_id: str) -> None:
    steps.redo(member, entry_id, request_key(request))
