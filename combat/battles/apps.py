from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "combat.battles"

    def ready(self) -> None:
        from campaign.live.feeds import register
        from combat.battles.feed import BattleFeed

        register(BattleFeed)
