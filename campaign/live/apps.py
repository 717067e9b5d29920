from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "campaign.live"

    def ready(self) -> None:
        from campaign.live import seats  # noqa: F401
