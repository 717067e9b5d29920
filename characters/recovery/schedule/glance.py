"""The schedule in brief, for the campaign's home."""

from django.template.loader import render_to_string

from campaign.live.feeds import Feed, Regions
from campaign.models import Campaign
from characters.recovery.schedule.listing import job_rows, pending

SHOWN = 3


class ScheduleGlanceFeed(Feed):
    name = "schedule-glance"

    def __init__(self, campaign: Campaign, subject: str) -> None:
        super().__init__(campaign, subject)
        self.next = job_rows(campaign, list(pending(campaign)[:1]))
        keys = campaign.runs.order_by("-pk").values_list("request_key", flat=True)[:SHOWN]
        entries = campaign.entries.filter(request_key__in=list(keys)).defer("deltas")
        self.ran = sorted(entries, key=lambda entry: -entry.pk)

    def shared(self, for_gm: bool) -> Regions:
        ran = [(entry, summary) for entry in self.ran if (summary := entry.summary(for_gm))]
        context = {"campaign": self.campaign, "ran": ran, "next": self.next}
        return {"schedule-glance": render_to_string("recovery/schedule/glance.html", context)}
