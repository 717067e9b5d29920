from django.apps import AppConfig


class ForecastConfig(AppConfig):
    name = "combat.forecast"

    def ready(self) -> None:
        from campaign.live.feeds import register, register_everywhere
        from combat.forecast.feed import ForecastFeed, VerdictFeed

        register(ForecastFeed)
        register_everywhere(VerdictFeed)
