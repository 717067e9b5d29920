from django.apps import AppConfig


class PrepConfig(AppConfig):
    name = "combat.prep"

    def ready(self) -> None:
        from campaign.live.feeds import register
        from combat.prep.feed import PlanFeed

        register(PlanFeed)
