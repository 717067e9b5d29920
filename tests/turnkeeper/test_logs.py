"""No token reaches a log. A new URL with a parameter called `token` is covered by itself."""

import io
import logging
from urllib.parse import quote

import pytest
from django.urls import resolve, reverse

from campaign.accounts.services import password_reset_path
from campaign.ids import new_token
from tests.urls.test_every_url import ROUTES
from turnkeeper.logs import RedactingFormatter

WITH_TOKENS = sorted(name for name, parameters in ROUTES.items() if "token" in parameters)


def path_with(token, name):
    return reverse(name, kwargs=dict.fromkeys(ROUTES[name], "MQ") | {"token": token})


@pytest.fixture
def log():
    """What the real handler writes."""
    [console] = [handler for handler in logging.root.handlers if handler.name == "console"]
    written = io.StringIO()
    terminal = console.setStream(written)
    yield written
    console.setStream(terminal)


def test_outside_a_campaign_every_parameter_is_a_token_or_goes_with_one():
    outside = {name for name, found in ROUTES.items() if found and "campaign_id" not in found}
    assert outside == set(WITH_TOKENS)


@pytest.mark.parametrize("name", WITH_TOKENS)
def test_a_crash_is_logged_without_its_token(name, log, client, stranger, monkeypatch):
    token = new_token()
    if name == "accounts:set_password":
        token = resolve(password_reset_path(stranger)).kwargs["token"]
    path = path_with(token, name)

    def crash(middleware, request, response):
        raise LookupError(f"No {token!r} at {path}, nor ?next={quote(path, safe='')}")

    monkeypatch.setattr(
        "django.middleware.clickjacking.XFrameOptionsMiddleware.process_response", crash
    )
    client.raise_request_exception = False
    assert client.get(path).status_code == 500
    assert f"ERROR django.request: Internal Server Error: /{resolve(path).route}" in log.getvalue()
    assert "LookupError: No '(hidden)' at /" in log.getvalue()
    assert token not in log.getvalue()


def test_a_warning_names_its_cause_and_not_its_token(log, db, client):
    client.handler.enforce_csrf_checks = True
    client.post(reverse("join", args=["short-token"]))
    assert "Forbidden (CSRF cookie not set.): /join/<slug:token>/" in log.getvalue()


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("Key (token)=(-x3_Qm9ZkTb0aLwP7cVhR2e_)", "Key (token)=((hidden))"),
        ("at redis://:hunter2@cache:6379/0", "at redis://(hidden)@cache:6379/0"),
        ("in process_exception_by_mid", None),
        ("SuspiciousMultipartForms", None),
        ("TURNKEEPER_ALLOWED_HOSTS", None),
    ],
)
def test_secrets_are_hidden_and_names_in_code_are_not(text, logged):
    assert RedactingFormatter().format(logging.makeLogRecord({"msg": text})) == (logged or text)
