from contextlib import suppress
from functools import partial

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.access import even_if_archived, for_gm, for_members
from campaign.chronicle.changes import AlreadyDone, changing
from campaign.chronicle.commands import command, request_key
from campaign.journal import services
from campaign.journal.models import Page, Showing
from campaign.live import hub
from campaign.models import Member
from rulesets.core.refusal import Stale


@for_members
@command
def restore(request: HttpRequest, member: Member, page_id: str, version_id: str) -> HttpResponse:
    with suppress(AlreadyDone), changing(member, request_key(request)) as change:
        page = services.load(change, page_id)
        version = change.load(page.history(member.is_gm), public_id=version_id)
        if request.POST.get("seen") != services.digest_of(page, member.is_gm):
            raise Stale("Someone has just changed this page. Look at their version first.")
        services.restore(change, page, version)
    messages.success(request, "Restored. The version that it replaced is in the history.")
    return redirect("journal:page", member.campaign.public_id, page_id)


@for_members
@command
def set_done(request: HttpRequest, member: Member, page_id: str) -> None:
    with changing(member, request_key(request)) as change:
        services.set_done(change, services.load(change, page_id), request.POST.get("done") == "1")


@for_members
@command
def delete(request: HttpRequest, member: Member, page_id: str) -> HttpResponse:
    with suppress(AlreadyDone), changing(member, request_key(request)) as change:
        services.delete(change, services.load(change, page_id))
    messages.success(request, "Deleted. The GM can bring it back from Deleted pages.")
    return redirect("journal:list", member.campaign.public_id)


@for_gm
@command
def bring_back(request: HttpRequest, member: Member, page_id: str) -> HttpResponse:
    with suppress(AlreadyDone), changing(member, request_key(request)) as change:
        services.bring_back(change, change.load(Page.all_objects, public_id=page_id))
    return redirect("journal:page", member.campaign.public_id, page_id)


@for_gm
@command
def show(request: HttpRequest, member: Member, page_id: str) -> None:
    with changing(member, request_key(request)) as change:
        services.show(change, services.load(change, page_id))


@for_members
@even_if_archived
@command
def put_away(request: HttpRequest, member: Member, page_id: str) -> HttpResponse | None:
    """A player clears their own screens, and a GM everyone's."""
    showings = Showing.objects.filter(page__campaign=member.campaign, page__public_id=page_id)
    (showings if member.is_gm else showings.filter(member=member)).delete()
    transaction.on_commit(partial(hub.announce, member.campaign_id))
    if "open" not in request.POST:
        return None
    return redirect("journal:page", member.campaign.public_id, page_id)
