from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaign.live.feeds import register
        from characters.party import PartyFeed
        from characters.sheet.feed import SheetFeed

        register(PartyFeed)
        register(SheetFeed)
