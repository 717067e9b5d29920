from django.apps import AppConfig


class PoolsConfig(AppConfig):
    name = "campaign.pools"

    def ready(self) -> None:
        from campaign.live.feeds import register_everywhere
        from campaign.pools.feed import PoolsFeed

        register_everywhere(PoolsFeed)
