from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "campaign.nights"
