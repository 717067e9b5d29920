from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "campaign.house_rules"

    def ready(self) -> None:
        from campaign.house_rules.feed import HouseRulesFeed
        from campaign.live.feeds import register

        register(HouseRulesFeed)
