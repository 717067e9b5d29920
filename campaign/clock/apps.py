from django.apps import AppConfig


class ClockConfig(AppConfig):
    name = "campaign.clock"

    def ready(self) -> None:
        from campaign.clock.feed import ClockFeed
        from campaign.live.feeds import register_everywhere

        register_everywhere(ClockFeed)
