from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.chronicle.display import entry_rows
from campaign.chronicle.models import Entry
from campaign.chronicle.undo import offered_to_player
from campaign.live.feeds import Feed, Regions, Viewer
from campaign.models import Campaign

PAGE_SIZE = 40


class ChronicleFeed(Feed):
    """One page of the chronicle: the newest entries, or those before the subject."""

    name = "chronicle"

    def __init__(self, campaign: Campaign, subject: str) -> None:
        super().__init__(campaign, subject)
        self.before = get_object_or_404(campaign.entries, public_id=subject) if subject else None
        self._pages: dict[bool, list[Entry]] = {}

    def allows(self, viewer: Viewer) -> bool:
        return viewer.is_gm or not (self.before and self.before.secret)

    def personal(self, viewer: Viewer) -> Regions:
        found = self._entries(viewer.is_gm)
        page = found[:PAGE_SIZE]
        context = {
            "campaign": self.campaign,
            "viewer": viewer,
            "is_empty": not page,
            "is_first": not self.before,
            "newest_url": self.page_url(None),
            "older_url": self.page_url(page[-1]) if len(found) > PAGE_SIZE else "",
        }
        return {
            "chronicle-paging": render_to_string("chronicle/paging.html", context),
            "chronicle-entries": self._rows(page, viewer),
        }

    def readable(self, for_gm: bool) -> QuerySet[Entry]:
        """Every entry that these pages list, newest first."""
        return self.campaign.entries.readable(for_gm).order_by("-id")

    def page_url(self, before: Entry | None) -> str:
        if before:
            return reverse("chronicle:older", args=[self.campaign.public_id, before.public_id])
        return reverse("chronicle:page", args=[self.campaign.public_id])

    def offers_undo(self, viewer: Viewer) -> bool:
        return not self.campaign.is_archived

    def _entries(self, for_gm: bool) -> list[Entry]:
        """A page of entries, and one more if there are older ones."""
        if for_gm not in self._pages:
            entries = self.readable(for_gm).defer("deltas").select_related("actor")
            if self.before:
                entries = entries.filter(pk__lt=self.before.pk)
            self._pages[for_gm] = list(entries[: PAGE_SIZE + 1])
        return self._pages[for_gm]

    def _rows(self, page: list[Entry], viewer: Viewer) -> dict[str, str]:
        can_change = self.offers_undo(viewer)
        rows = entry_rows(page, viewer.is_gm, buttons=can_change and viewer.is_gm)
        if can_change and not viewer.is_gm:
            scopes = {entry.scope for entry in page if _may_be_offered(entry, viewer)}
            own = [offered_to_player(self.campaign, scope, viewer.member_id) for scope in scopes]
            rows |= entry_rows((e for e in page if e in own), for_gm=False, buttons=True)
        return rows


def _may_be_offered(entry: Entry, viewer: Viewer) -> bool:
    is_own = entry.actor is not None and entry.actor.public_id == viewer.member_id
    return is_own and entry.state == Entry.State.DONE and not entry.final
