from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaign.live.feeds import register
        from characters.history import HistoryFeed
        from characters.party_page import PartyPageFeed
        from characters.sheet.feed import SheetFeed

        register(PartyPageFeed)
        register(SheetFeed)
        register(HistoryFeed)
