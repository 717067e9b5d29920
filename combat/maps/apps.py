from django.apps import AppConfig


class MapsConfig(AppConfig):
    name = "combat.maps"

    def ready(self) -> None:
        from campaign.live import feeds
        from combat.maps.feed import FightMapFeed, SavedMapFeed

        feeds.register(FightMapFeed)
        feeds.register(SavedMapFeed)
