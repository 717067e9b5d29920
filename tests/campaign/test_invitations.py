import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Member, Role
from tests.conftest import PASSWORD

NEWCOMER = {"display_name": "Nell", "username": "nell", "password": PASSWORD}


@pytest.fixture
def invitation(campaign, gm):
    return campaign.invitations.create()


@pytest.fixture
def link(invitation):
    return invitation.get_absolute_url()


def test_one_form_signs_a_newcomer_up_and_seats_them(client, campaign, invitation, link):
    assert "Greta invites you" in client.get(link).text
    response = client.post(link, NEWCOMER | {"role": "gm", "is_host": "on"})
    nell = campaign.members.get(user=get_user(client))
    assert (nell.name, nell.role, nell.user.is_host) == ("Nell", Role.PLAYER, False)
    assert response.url.startswith(campaign.get_absolute_url())
    invitation.refresh_from_db()
    assert invitation.uses == 1


def test_a_phone_joins_over_plain_http_with_no_settings(campaign, link):
    phone = Client(
        enforce_csrf_checks=True,
        headers={"host": "192.0.2.7:8000", "origin": "http://192.0.2.7:8000"},
    )
    token = phone.get(link).context["csrf_token"]
    phone.post(link, NEWCOMER | {"csrfmiddlewaretoken": str(token)})
    assert campaign.members.filter(user__username="nell").exists()
    assert not any(cookie["secure"] for cookie in phone.cookies.values())


def test_a_mistake_keeps_what_was_typed_and_makes_nothing(client, link):
    response = client.post(link, NEWCOMER | {"username": "Greta"})
    assert "already has that username" in response.text
    assert 'value="Nell"' in response.text
    assert User.objects.count() == Member.objects.count() == 1


def test_someone_signed_in_joins_by_a_button_and_only_once(client_for, campaign, stranger, link):
    client = client_for(stranger)
    client.get(link)
    assert campaign.members.count() == 1
    client.post(link)
    client.post(link)
    assert campaign.members.count() == 2


def test_the_gm_who_tries_their_own_link_stays_the_gm(client_for, campaign, gm, link):
    assert client_for(gm).post(link).url == campaign.get_absolute_url()
    assert campaign.members.get().role == Role.GM


def test_revoking_one_link_leaves_the_others(client, client_for, campaign, gm, invitation, link):
    client_for(gm).post(reverse("campaign:invite", args=[campaign.public_id]))
    client_for(gm).post(
        reverse("campaign:revoke_invitation", args=[campaign.public_id, invitation.public_id])
    )
    assert client.post(link, NEWCOMER).status_code == 404
    assert User.objects.count() == 1
    assert client.get(campaign.invitations.get().get_absolute_url()).status_code == 200


def test_nobody_joins_an_archived_campaign(client, campaign, link):
    campaign.archived_at = timezone.now()
    campaign.save()
    assert client.post(link, NEWCOMER).status_code == 404


def test_another_campaigns_gm_cannot_revoke_a_link(client_for, outsider, invitation):
    ids = [outsider.campaign.public_id, invitation.public_id]
    response = client_for(outsider).post(reverse("campaign:revoke_invitation", args=ids))
    assert response.status_code == 404


def test_only_gms_see_the_link(client_for, campaign, gm, player, invitation):
    url = reverse("campaign:members", args=[campaign.public_id])
    assert invitation.token in client_for(gm).get(url).text
    assert invitation.token not in client_for(player).get(url).text


def test_the_page_says_when_a_link_only_works_here(client_for, campaign, gm, link, settings):
    def page():
        url = reverse("campaign:members", args=[campaign.public_id])
        return client_for(gm).get(url, headers={"host": "localhost:8000"}).text

    assert "only on this computer" in page()
    settings.LAN_ADDRESS = "192.0.2.7"
    assert "only on this computer" not in page()
    assert f"http://192.0.2.7:8000{link}" in page()
