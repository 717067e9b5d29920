from django.template.loader import render_to_string

from campaign.live.feeds import Feed, Regions
from campaign.models import Campaign
from campaign.pools.services import pools_of


class PoolsFeed(Feed):
    """The counts in the bar, and again in the dialog that spends them."""

    name = "pools"

    def __init__(self, campaign: Campaign, subject: str) -> None:
        super().__init__(campaign, subject)
        pools = pools_of(campaign)
        self.counts = [(kind, pools[kind.key]) for kind in campaign.rules.pools]

    def shared(self, for_gm: bool) -> Regions:
        if not self.counts:
            return {}
        return {
            f"pool-{part}": render_to_string(f"pools/{part}.html", {"counts": self.counts})
            for part in ("counts", "cards")
        }
