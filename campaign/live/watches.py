"""The database side of the streams: who may still watch what, and what they see now."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from django.http import Http404

from campaign.live.feeds import Feed, Regions, Viewer, viewer_among
from campaign.live.pictures import Painter
from campaign.models import Campaign, Member

logger = logging.getLogger(__name__)

# It differs whenever the pictures may: a campaign's revision and its members.
Version = tuple[int, frozenset[Viewer]]


class Ending(Enum):
    """Why a stream stops, which tells its page what to do."""

    RETRY = "retry"  # connect again
    PAUSE = "pause"  # too many streams: connect again once the page is used
    RELOAD = "reload"  # the page was laid out for another role
    GONE = "gone"  # its subject is gone or hidden: go to the campaign
    REMOVED = "removed"  # no longer a member: go home


@dataclass(frozen=True)
class Watch:
    """What one open page asked for."""

    member_id: str
    as_gm: bool
    view_as: str
    feed: type[Feed]
    subject: str


@dataclass(frozen=True)
class PublicWatch:
    """A page with no member behind it. It lasts until its feed raises Http404."""

    feed: type[Feed]
    subject: str


AnyWatch = Watch | PublicWatch


def look(
    campaign_pk: int, watches: Iterable[AnyWatch], unless: Version | None
) -> tuple[Version | None, dict[AnyWatch, Regions | Ending]]:
    """Each watch's picture, or none at all if the campaign is still at the version `unless`."""
    campaign = Campaign.objects.filter(pk=campaign_pk).first()
    if campaign is None:
        return None, dict.fromkeys(watches, Ending.REMOVED)
    members = list(campaign.members.select_related("user"))
    viewers = frozenset(Viewer.of(member) for member in members if member.user.is_active)
    version = (campaign.revision, viewers)
    if version == unless:
        return version, {}
    painter = Painter(campaign)
    return version, {watch: _picture(painter, members, watch) for watch in watches}


def _picture(painter: Painter, members: list[Member], watch: AnyWatch) -> Regions | Ending:
    try:
        if isinstance(watch, PublicWatch):
            return painter.public_picture(watch.feed, watch.subject)
        member = next((member for member in members if member.public_id == watch.member_id), None)
        if member is None or not member.user.is_active:
            return Ending.REMOVED
        if member.is_gm != watch.as_gm:
            return Ending.RELOAD
        viewer = viewer_among(members, member, watch.view_as)
        return painter.picture(watch.feed, watch.subject, viewer)
    except Http404:
        return Ending.GONE
    except Exception:
        # One broken page must not stop the others at the table.
        logger.exception("The %s feed failed", watch.feed.name)
        return Ending.RETRY
