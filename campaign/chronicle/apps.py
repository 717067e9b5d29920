from django.apps import AppConfig


class ChronicleConfig(AppConfig):
    name = "campaign.chronicle"

    def ready(self) -> None:
        from campaign.chronicle.feed import ChronicleFeed
        from campaign.live.feeds import register

        register(ChronicleFeed)
