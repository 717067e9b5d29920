"""What the rest of the site is told about fights."""

from functools import cached_property

from django.template.loader import render_to_string

from campaign.live.feeds import Feed, Regions
from campaign.models import Campaign
from combat.models import UNDER_WAY
from rulesets.core.fight import Phase


class Encounters:
    def engaged_in(self, campaign: Campaign) -> set[str]:
        under_way = campaign.encounter_set.filter(phase__in=UNDER_WAY)
        return {key for encounter in under_way for key in encounter.character_ids}


class UnderWayFeed(Feed):
    """A way into the running fight, from every page."""

    name = "under_way"

    def shared(self, for_gm: bool) -> Regions:
        return {"under-way": self._link}

    @cached_property
    def _link(self) -> str:
        running = self.campaign.encounter_set.filter(phase=Phase.RUNNING).defer("state").first()
        return render_to_string("combat/under_way.html", {"encounter": running})
