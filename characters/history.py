"""Who changed what on one sheet."""

from django.db.models import QuerySet
from django.urls import reverse

from campaign.chronicle.feed import ChronicleFeed
from campaign.chronicle.models import Entry
from campaign.live.feeds import Viewer
from campaign.models import Campaign
from characters.sheet.feed import find_character


class HistoryFeed(ChronicleFeed):
    """Its subject is a character's id and, after a dash, the entry that an older page follows."""

    name = "character_history"
    if_gone = "characters:list"

    def __init__(self, campaign: Campaign, subject: str) -> None:
        character_id, _, before = subject.partition("-")
        super().__init__(campaign, before)
        self.character = find_character(campaign, character_id)

    def readable(self, for_gm: bool) -> QuerySet[Entry]:
        return self.campaign.entries.readable(for_gm).about(self.character)

    def page_url(self, before: Entry | None) -> str:
        ids = [self.campaign.public_id, self.character.public_id]
        if before:
            return reverse("characters:older_history", args=[*ids, before.public_id])
        return reverse("characters:history", args=ids)

    def offers_undo(self, viewer: Viewer) -> bool:
        return super().offers_undo(viewer) and (viewer.is_gm or self.character.is_run_by(viewer))
