import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.accounts import hosts
from campaign.accounts.models import User
from rulesets.core.refusal import Refusal
from tests.conftest import PASSWORD, seat


@pytest.fixture
def host(client_for, gm):
    return client_for(gm)


def manage(client, username, action):
    fields = {"account": username, "action": action}
    return client.post(reverse("accounts:manage"), fields, follow=True)


def listed(client, **query):
    paged = client.get(reverse("accounts:host"), query).context["paged"]
    return [account.username for account in paged]


@pytest.mark.parametrize(
    ("sought", "found"),
    [
        ("PIA", ["pia"]),
        ("salt road", ["greta", "pia"]),
        ("@example.org", ["edda"]),
        ("%", []),
        ("\0" + "x" * 5000, []),
    ],
    ids=["name", "campaign", "email", "wildcard", "nonsense"],
)
def test_accounts_are_found_by_name_email_or_campaign(host, player, outsider, sought, found):
    User.objects.filter(username="edda").update(email="e@example.org")
    assert listed(host, q=sought) == found


def test_the_list_is_paged_and_its_queries_do_not_grow(host, campaign, django_assert_num_queries):
    with CaptureQueriesContext(connection) as alone:
        listed(host)
    count = len(alone)
    for number in range(30):
        seat(campaign, f"player{number:02}")
    with django_assert_num_queries(count):
        assert len(listed(host)) == 25
    assert listed(host, page=2) == [f"player{number}" for number in range(24, 30)]


def test_an_action_returns_to_the_same_search(host, player):
    url = reverse("accounts:manage", query={"q": "pi", "page": 2})
    response = host.post(url, {"account": "pia", "action": "disable"})
    assert response.url == "/account/host/?q=pi&page=2"
    url = reverse("accounts:manage", query={"q": "long " * 20_000})
    assert host.post(url, {"account": "pia", "action": "enable"}).status_code == 302


def test_a_reset_link_sets_a_new_password(host, client, player):
    form = client.get(manage(host, "pia", "reset").context["link"].url).url
    client.post(form, dict.fromkeys(["new_password1", "new_password2"], "a-fresh-torch"))
    assert get_user(client) == player.user
    assert get_user(client).check_password("a-fresh-torch")


def test_a_disabled_account_is_shut_out_until_it_is_enabled(host, client, client_for, player):
    signed_in = client_for(player)
    link = manage(host, "pia", "reset").context["link"].url
    credentials = {"username": "pia", "password": PASSWORD}

    assert ">Disabled<" in manage(host, "pia", "disable").text
    assert signed_in.get(player.campaign.get_absolute_url()).status_code == 302
    assert client.post(reverse("accounts:sign_in"), credentials).status_code == 200
    assert not client.get(link).context["validlink"]
    assert "Enable it first" in manage(host, "pia", "reset").text

    manage(host, "pia", "enable")
    client.post(reverse("accounts:sign_in"), credentials)
    assert client.get(player.campaign.get_absolute_url()).status_code == 200


def test_a_new_host_can_take_over(host, client_for, player):
    manage(host, "pia", "promote")
    manage(client_for(player), "greta", "demote")
    assert User.objects.get(is_host=True) == player.user
    assert host.get(reverse("accounts:host")).status_code == 403


@pytest.mark.parametrize(
    ("username", "action", "complaint"),
    [
        ("greta", "disable", "your own account"),
        ("greta", "demote", "your own account"),
        ("pia", "promote", "demo link"),
        ("pia", "delete", "Choose an account"),
        ("former:x", "enable", "Choose an account"),
        ("nobody", "disable", "Choose an account"),
        ("a\0", "disable", "Choose an account"),
    ],
    ids=["disable-self", "demote-self", "demo", "no-action", "stand-in", "nobody", "nul"],
)
def test_a_refused_action_changes_nothing(host, player, username, action, complaint):
    player.user.sign_in_links.create()
    User.objects.create(username="former:x", is_active=False)
    before = list(User.objects.order_by("pk").values())
    assert complaint in manage(host, username, action).text
    assert list(User.objects.order_by("pk").values()) == before


def test_two_hosts_cannot_remove_each_other_at_once(gm, player):
    hosts.set_host(gm.user, player.user, True)
    pia_as_her_request_saw_her = User.objects.get(username="pia")
    hosts.set_active(gm.user, player.user, False)
    with pytest.raises(Refusal, match="no longer a host"):
        hosts.set_host(pia_as_her_request_saw_her, gm.user, False)


def test_createsuperuser_makes_a_host(db, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "salt and reeds")
    call_command("createsuperuser", username="Hilde", interactive=False, verbosity=0)
    user = User.objects.get(username="hilde")
    assert (user.name, user.is_host) == ("Hilde", True)
    assert user.check_password("salt and reeds")
