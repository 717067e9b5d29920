"""One cast for every test: a campaign's table, a GM from another, and a stranger."""

import pytest
from django.test import Client

from campaign.accounts.models import User
from campaign.models import Campaign, Member, Role
from rulesets.games import DEFAULT_GAME

PASSWORD = "lantern-and-rope"


def pytest_addoption(parser):
    parser.addoption("--fights", type=int, default=200, help="how many random fights to play")


def make_user(name, **fields):
    return User.objects.create_user(name, PASSWORD, display_name=name, **fields)


def seat(campaign, name, role=Role.PLAYER, **user_fields):
    return Member.objects.create(campaign=campaign, user=make_user(name, **user_fields), role=role)


@pytest.fixture
def campaign(db):
    return Campaign.objects.create(name="The Salt Road", game=DEFAULT_GAME)


@pytest.fixture
def gm(campaign):
    """The campaign's GM, who is also the server's host."""
    return seat(campaign, "Greta", Role.GM, is_host=True)


@pytest.fixture
def co_gm(campaign):
    return seat(campaign, "Cole", Role.CO_GM)


@pytest.fixture
def player(campaign):
    return seat(campaign, "Pia")


@pytest.fixture
def other_player(campaign):
    return seat(campaign, "Otto")


@pytest.fixture
def outsider(db):
    """The GM of another campaign."""
    return seat(Campaign.objects.create(name="Elsewhere", game=DEFAULT_GAME), "Edda", Role.GM)


@pytest.fixture
def stranger(db):
    """A user, not a member: they belong to no campaign."""
    return make_user("Sam")


@pytest.fixture
def client_for(db):
    """`client_for(gm)` is a test client signed in as that member or user."""

    def signed_in(who):
        client = Client()
        user = who.user if isinstance(who, Member) else who
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in
