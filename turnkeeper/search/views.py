from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import for_members
from campaign.live.feeds import Viewer, viewer_for
from campaign.models import Campaign, Member
from turnkeeper.search.query import MOST_CHARACTERS, Query
from turnkeeper.search.sources import SOURCES, Source

OF_EACH_KIND = 5
PAGE_SIZE = 25
LAST_PAGE = 99


@for_members
@require_safe
def search(request: HttpRequest, member: Member) -> HttpResponse:
    viewer = viewer_for(request, member)
    typed = request.GET.get("q", "").replace("\0", "")[:MOST_CHARACTERS]
    query = Query(typed)
    sources = [source for source in SOURCES if viewer.is_gm or not source.gm_only]
    chosen = next((source for source in sources if source.key == request.GET.get("kind")), None)
    pages = {str(number): number for number in range(1, LAST_PAGE + 1)}
    page = pages.get(request.GET.get("page", ""), 1) if chosen else 1
    size = PAGE_SIZE if chosen else OF_EACH_KIND
    searched = [source for source in sources if query.words and chosen in (None, source)]
    groups = [_group(member.campaign, viewer, query, source, page, size) for source in searched]
    context = {
        "viewer": viewer,
        "typed": typed,
        "has_words": bool(query.words),
        "sources": sources,
        "chosen": chosen,
        "page": page,
        "groups": [group for group in groups if group["hits"]],
    }
    return render(request, "search/page.html", context)


def _group(
    campaign: Campaign, viewer: Viewer, query: Query, source: Source, page: int, size: int
) -> dict[str, object]:
    candidates = source.find(campaign, viewer, query)
    matching = (one for one in candidates if query.matches(f"{one.title}\n{one.text}"))
    found = list(islice(matching, (page - 1) * size, page * size + 1))
    hits = [
        {"found": one, "title": query.marked(one.title), "snippet": query.snippet(one.text)}
        for one in found[:size]
    ]
    return {"source": source, "hits": hits, "has_more": len(found) > size and page < LAST_PAGE}
