from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign.feed import MembersFeed
        from campaign.live import feeds

        feeds.register(MembersFeed)
