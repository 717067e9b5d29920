from django.apps import AppConfig


class ChecksConfig(AppConfig):
    name = "characters.checks"

    def ready(self) -> None:
        from campaign.live.feeds import register_everywhere
        from characters.checks.feed import CallsFeed

        register_everywhere(CallsFeed)
