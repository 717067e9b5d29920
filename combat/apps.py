from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaign.live import feeds
        from characters import fighting
        from combat.feed import FightFeed, FightListFeed
        from combat.presence import Encounters, UnderWayFeed

        fighting.register(Encounters())
        feeds.register(FightFeed)
        feeds.register(FightListFeed)
        feeds.register_everywhere(UnderWayFeed)
