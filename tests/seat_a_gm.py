"""A script for `tests.serving`: it runs with the real settings, on a server's data folder."""

import sys

import django
from django.conf import settings
from django.test import Client


def seat_a_gm(name):
    from campaign.accounts.models import User
    from campaign.models import Campaign, Role

    campaign = Campaign.objects.create(name="Served", game="nowhere-land")
    user = User.objects.create_user(name)
    campaign.members.create(user=user, role=Role.GM)
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    cookie = client.cookies[settings.SESSION_COOKIE_NAME]
    print(campaign.get_absolute_url(), f"{cookie.key}={cookie.value}")


if __name__ == "__main__":
    django.setup()
    seat_a_gm(sys.argv[1])
