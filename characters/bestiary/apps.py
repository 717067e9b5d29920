from django.apps import AppConfig


class BestiaryConfig(AppConfig):
    name = "characters.bestiary"
