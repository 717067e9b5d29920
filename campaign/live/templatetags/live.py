from typing import cast

from django import template
from django.template import RequestContext
from django.utils.safestring import SafeString, mark_safe

from campaign.live.feeds import Feed, Viewer
from campaign.live.pages import LivePage

register = template.Library()


@register.simple_tag(takes_context=True)
def region(context: RequestContext, element_id: str) -> SafeString:
    """What goes inside the element with this id."""
    content = _page(context).regions.get(element_id, "")
    return mark_safe(content if isinstance(content, str) else "".join(content.values()))


@register.inclusion_tag("live/stream.html", takes_context=True)
def live_stream(context: RequestContext) -> dict[str, object]:
    """Starts the page's one stream, and shows when it is down."""
    return {"live": _page(context), "campaign": context["campaign"]}


def _page(context: RequestContext) -> LivePage:
    """The view's page or, if it has no feed, one with just the regions found everywhere."""
    page: LivePage | None = context.get("live")
    if page is None:
        member = context["member"]
        page = LivePage.paint(Feed, member, Viewer.of(member), "")
        # The bottom layer outlasts the block or include that asked first.
        cast(dict[str, object], context.dicts[0])["live"] = page
    return page
