from django.apps import AppConfig


class BestiaryConfig(AppConfig):
    name = "characters.bestiary"

    def ready(self) -> None:
        from campaign.live.feeds import register
        from campaign.services import STARTERS
        from characters.bestiary.feed import BestiaryFeed
        from characters.bestiary.services import stock

        register(BestiaryFeed)
        STARTERS.append(stock)
