from django.apps import AppConfig


class DesignerConfig(AppConfig):
    name = "campaign.designer"

    def ready(self) -> None:
        from campaign.designer.feed import DesignerFeed
        from campaign.live.feeds import register

        register(DesignerFeed)
