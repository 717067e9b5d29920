import re
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.forms import BaseForm
from django.test import Client
from django.urls import reverse

from campaign.accounts import passwords
from campaign.accounts.models import User
from campaign.accounts.services import password_reset_path
from tests.campaign.accounts.test_signing_in import sign_in
from tests.conftest import PASSWORD, make_user

pytestmark = pytest.mark.django_db

NEW = "ten-foot-pole"
NEW_TWICE = {"new_password1": NEW, "new_password2": NEW}


@pytest.fixture
def ada(settings):
    """A user with an address, on a server that sends mail."""
    settings.SENDS_MAIL = True
    cache.clear()
    return make_user("Ada", email="ada@example.com")


def has_password(user, password):
    return User.objects.get(pk=user.pk).check_password(password)


def ask_for_mail(client, email, **extra):
    return client.post(reverse("accounts:forgot_password"), {"email": email}, **extra)


def use_reset_link(client, link):
    return client.post(client.get(link).url, NEW_TWICE)


def test_changing_a_password_needs_the_old_one_and_signs_out_other_devices(client_for, stranger):
    laptop, phone = client_for(stranger), client_for(stranger)
    url = reverse("accounts:change_password")
    assert "isn’t your current" in laptop.post(url, NEW_TWICE | {"old_password": "no"}).text
    laptop.post(url, NEW_TWICE | {"old_password": PASSWORD})
    assert has_password(stranger, NEW)
    assert get_user(laptop) == stranger
    assert get_user(phone).is_anonymous


def test_an_account_with_no_password_can_choose_one(client_for):
    guest = User.objects.create_user("guest")
    client_for(guest).post(reverse("accounts:change_password"), NEW_TWICE)
    assert has_password(guest, NEW)


def test_with_no_mail_the_page_tells_of_the_command(client, mailoutbox):
    make_user("Ada", email="ada@example.com")
    assert "turnkeeper reset-password" in ask_for_mail(client, "ada@example.com").text
    assert mailoutbox == []


def test_the_commands_link_works_once_and_lifts_a_lockout(client, stranger):
    for _ in range(5):
        sign_in(client, "sam", "wrong")
    printed = StringIO()
    call_command("reset_password", "Sam", stdout=printed)
    link = printed.getvalue().strip()

    use_reset_link(client, link)
    assert get_user(client) == stranger
    assert sign_in(Client(), "sam", NEW).status_code == 302
    assert "This link is spent" in Client().get(link).text


def test_the_command_names_an_unknown_user():
    with pytest.raises(CommandError, match="no account named 'nobody'"):
        call_command("reset_password", "nobody")


def test_a_mailed_link_resets_the_password_and_ignores_the_host_header(client, ada, mailoutbox):
    ask_for_mail(client, "ADA@example.com", headers={"host": "elsewhere.example"})
    link = re.search(r"http://testserver(/\S+)", mailoutbox[0].body)[1]
    use_reset_link(client, link)
    assert has_password(ada, NEW)


def test_asking_again_at_once_or_for_a_stranger_looks_the_same(client, ada, mailoutbox):
    emails = ["ada@example.com", "ada@example.com", "nobody@example.com"]
    assert {ask_for_mail(client, email).url for email in emails} == {reverse("accounts:sign_in")}
    assert [mail.to for mail in mailoutbox] == [["ada@example.com"]]


def test_a_mail_server_that_is_down_is_logged(client, ada, monkeypatch, caplog):
    def refuse(*args):
        raise ConnectionRefusedError("no answer")

    monkeypatch.setattr(passwords, "send_mail", refuse)
    assert ask_for_mail(client, "ada@example.com").status_code == 302
    assert "Could not mail a reset link to ada: no answer" in caplog.text


@pytest.mark.parametrize("page", ["account", "change_password", "set_password"])
def test_saving_an_account_leaves_a_demotion_made_meanwhile(page, gm, client_for, monkeypatch):
    client, is_valid = client_for(gm), BaseForm.is_valid

    def demoted_meanwhile(form):
        User.objects.update(is_host=False)
        return is_valid(form)

    monkeypatch.setattr(BaseForm, "is_valid", demoted_meanwhile)
    if page == "set_password":
        response = use_reset_link(client, password_reset_path(gm.user))
    else:
        fields = NEW_TWICE | {"old_password": PASSWORD, "display_name": "G", "time_zone": "UTC"}
        response = client.post(reverse(f"accounts:{page}"), fields)
    assert response.status_code == 302
    assert not User.objects.get().is_host
