from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "campaign.journal"

    def ready(self) -> None:
        from campaign.chronicle import undo
        from campaign.journal.feeds import PageFeed, ShownFeed
        from campaign.journal.undoing import mind_titles
        from campaign.live.feeds import register, register_everywhere

        register(PageFeed)
        register_everywhere(ShownFeed)
        undo.GUARDS.append(mind_titles)
