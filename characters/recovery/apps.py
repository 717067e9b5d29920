from django.apps import AppConfig


class RecoveryConfig(AppConfig):
    name = "characters.recovery"

    def ready(self) -> None:
        from campaign.live.feeds import register
        from campaign.nights import rests
        from characters.recovery.dreams import DreamFeed
        from characters.recovery.drift.feed import DriftFeed
        from characters.recovery.rest_page.feed import RestFeed
        from characters.recovery.schedule.after_nights import ScheduledRests
        from characters.recovery.schedule.feed import ScheduleFeed

        register(RestFeed)
        register(DreamFeed)
        register(DriftFeed)
        register(ScheduleFeed)
        rests.register(ScheduledRests())
