from django.apps import AppConfig


class RecoveryConfig(AppConfig):
    name = "characters.recovery"

    def ready(self) -> None:
        from campaign.chronicle import undo
        from campaign.live.feeds import register
        from campaign.nights import rests
        from characters.recovery.dreams import DreamFeed
        from characters.recovery.drift.feed import DriftFeed
        from characters.recovery.rest_page.feed import RestFeed
        from characters.recovery.schedule.after_nights import ScheduledRests
        from characters.recovery.schedule.feed import ScheduleFeed
        from characters.recovery.schedule.undoing import keep_timing_that_ran

        register(RestFeed)
        register(DreamFeed)
        register(DriftFeed)
        register(ScheduleFeed)
        rests.register(ScheduledRests())
        undo.GUARDS.append(keep_timing_that_ran)
