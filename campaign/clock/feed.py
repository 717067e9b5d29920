from django.template.loader import render_to_string

from campaign.clock.services import day_and_time, describe, world_time
from campaign.live.feeds import Feed, Regions

DAYLIGHT = range(6, 20)


class ClockFeed(Feed):
    """The regions of templates/clock/clock.html, which any page may include."""

    name = "clock"

    def shared(self, for_gm: bool) -> Regions:
        now = world_time(self.campaign)
        day, at = day_and_time(now)
        context = {"now": describe(now), "day": day, "at": at, "is_day": at.hour in DAYLIGHT}
        regions: Regions = {"world-time": render_to_string("clock/time.html", context)}
        if for_gm:
            regions["clock-fields"] = render_to_string("clock/fields.html", context)
        return regions
