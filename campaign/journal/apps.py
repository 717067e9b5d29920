from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "campaign.journal"

    def ready(self) -> None:
        from campaign.journal.feeds import PageFeed, ShownFeed
        from campaign.live.feeds import register, register_everywhere

        register(PageFeed)
        register_everywhere(ShownFeed)
