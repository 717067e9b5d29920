from django.apps import AppConfig


class BestiaryConfig(AppConfig):
    name = "characters.bestiary"

    def ready(self) -> None:
        from campaign.designer.services import RESTARTERS
        from campaign.live.feeds import register
        from campaign.services import STARTERS
        from characters.bestiary.feed import BestiaryFeed
        from characters.bestiary.services import follow_restart, stock

        register(BestiaryFeed)
        STARTERS.append(stock)
        RESTARTERS.append(follow_restart)
