from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.access import even_if_archived, for_members
from campaign.inbox.models import Notice
from campaign.inbox.services import mark_read
from campaign.models import Member

PAGE_SIZE = 30


@for_members
@require_safe
@never_cache
def page(request: HttpRequest, member: Member, notice_id: str = "") -> HttpResponse:
    """The newest notices, or those before the one named. Showing a notice marks it read."""
    notices = member.notices.select_related("entry").order_by("-id")
    if notice_id:
        in_campaign = Notice.objects.filter(member__campaign=member.campaign)
        notices = notices.filter(pk__lt=get_object_or_404(in_campaign, public_id=notice_id).pk)
    found = list(notices.defer("entry__deltas", "entry__gm_events")[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    mark_read(member, member.notices.filter(pk__in=[notice.pk for notice in shown]))
    context = {
        "notices": shown,
        "is_first": not notice_id,
        "last": shown[-1] if len(found) > PAGE_SIZE else None,
        "more_unread": member.notices.filter(is_read=False).exists(),
    }
    return render(request, "inbox/page.html", context)


@for_members
@even_if_archived
@require_POST
def read_all(request: HttpRequest, member: Member) -> HttpResponse:
    mark_read(member, member.notices.all())
    return redirect("inbox:page", member.campaign.public_id)
