from django.apps import AppConfig


class TurnkeeperConfig(AppConfig):
    name = "turnkeeper"

    def ready(self) -> None:
        from campaign.chronicle import undo
        from campaign.live import feeds
        from turnkeeper.archive.undoing import guard_imported_step
        from turnkeeper.home_feed import HomeFeed

        feeds.register(HomeFeed)
        undo.GUARDS.append(guard_imported_step)
