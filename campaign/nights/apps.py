from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "campaign.nights"

    def ready(self) -> None:
        from campaign.live.feeds import register
        from campaign.nights.feeds import NightChronicleFeed, NightFeed, NightsFeed

        register(NightsFeed)
        register(NightFeed)
        register(NightChronicleFeed)
