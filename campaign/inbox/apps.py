from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "campaign.inbox"

    def ready(self) -> None:
        from campaign.inbox.feed import BellFeed
        from campaign.live.feeds import register_everywhere

        register_everywhere(BellFeed)
