from django.apps import AppConfig


class TrayConfig(AppConfig):
    name = "campaign.tray"

    def ready(self) -> None:
        from campaign.live.feeds import register_everywhere
        from campaign.tray.feed import TrayFeed

        register_everywhere(TrayFeed)
