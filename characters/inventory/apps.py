from django.apps import AppConfig


class InventoryConfig(AppConfig):
    name = "characters.inventory"

    def ready(self) -> None:
        from campaign.live.feeds import register
        from characters.inventory.feeds import StashFeed

        register(StashFeed)
