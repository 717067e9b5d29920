from django.template.loader import render_to_string

from campaign.chronicle.models import TRAY_SCOPE
from campaign.live.feeds import Feed, Regions

LATEST = 5


class TrayFeed(Feed):
    name = "tray"

    def shared(self, for_gm: bool) -> Regions:
        entries = self.campaign.entries.readable(for_gm).filter(scope=TRAY_SCOPE).order_by("-id")
        rolls = [(entry.summary(for_gm), entry.secret) for entry in entries[:LATEST]]
        return {"tray-latest": render_to_string("tray/latest.html", {"rolls": rolls})}
