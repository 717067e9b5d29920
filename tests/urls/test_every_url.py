"""Walks every URL as everyone. A new URL needs a line in one of the modules in areas/."""

from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaign.accounts.models import HostSettings
from tests.urls.areas import ACCESS, ARGUMENTS
from tests.urls.roles import ANYONE, MEMBERS


def routes(resolver, namespace="", parameters=()):
    """Each URL's full name, with the names of its parameters."""
    for entry in resolver.url_patterns:
        found = (*parameters, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry, inner, found)
        else:
            yield f"{namespace}{entry.name}", found


ROUTES = dict(routes(get_resolver()))


@pytest.fixture
def cast(campaign, gm, co_gm, player, other_player, outsider, stranger):
    HostSettings.objects.create(open_sign_up=True)
    return SimpleNamespace(**locals())


def arguments(name, cast):
    return {key: (ARGUMENTS.get((name, key)) or ARGUMENTS[key])(cast) for key in ROUTES[name]}


def visit(client, method, url):
    """Make a request and take back whatever it changed."""
    with transaction.atomic():
        response = getattr(client, method)(url)
        transaction.set_rollback(True)
    return response


def test_the_table_knows_every_url():
    assert ROUTES.keys() == ACCESS.keys()


@pytest.mark.parametrize("name", sorted(ROUTES))
def test_only_the_right_people_get_in(name, cast, client_for):
    url = reverse(name, kwargs=arguments(name, cast))
    for who in sorted(ANYONE):
        client = Client() if who == "visitor" else client_for(getattr(cast, who))
        get, post = visit(client, "get", url), visit(client, "post", url)
        statuses = (get.status_code, post.status_code)
        if who in ACCESS[name]:
            assert get.status_code in (200, 204, 302, 405), who
            # An empty POST may well be refused, but it must not crash.
            assert post.status_code < 500, who
        elif who == "visitor":
            assert statuses == (302, 302)
            assert get.url.startswith(reverse("accounts:sign_in"))
            assert post.url.startswith(reverse("accounts:sign_in"))
        elif who not in MEMBERS and "campaign_id" in ROUTES[name]:
            assert statuses == (404, 404), who
            assert cast.campaign.name not in get.text
        else:
            assert statuses == (403, 403), who


@pytest.mark.parametrize("name", sorted(name for name in ROUTES if len(ROUTES[name]) > 1))
def test_an_id_that_names_nothing_is_no_crash(name, cast, client_for):
    ids = arguments(name, cast) | {ROUTES[name][-1]: "9" * 30}
    client = client_for(cast.gm)
    for method in ("get", "post"):
        assert visit(client, method, reverse(name, kwargs=ids)).status_code < 500
