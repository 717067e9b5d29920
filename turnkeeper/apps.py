from django.apps import AppConfig


class TurnkeeperConfig(AppConfig):
    name = "turnkeeper"

    def ready(self) -> None:
        from campaign.live import feeds
        from turnkeeper.home_feed import HomeFeed

        feeds.register(HomeFeed)
