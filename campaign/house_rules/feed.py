from django.template.loader import render_to_string

from campaign.house_rules.services import settings_in
from campaign.live.feeds import Feed, Regions


class HouseRulesFeed(Feed):
    name = "house_rules"

    def shared(self, for_gm: bool) -> Regions:
        context = {"campaign": self.campaign, "editable": for_gm and not self.campaign.is_archived}
        rows = {
            f"setting-{key}": render_to_string(
                "house_rules/setting.html", context | {"setting": setting}
            ).strip()
            for key, setting in settings_in(self.campaign).items()
        }
        return {"settings": rows}
