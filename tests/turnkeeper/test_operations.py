"""The parts of running a server that need no process of their own."""

import logging

import pytest
from django.db import connection

from turnkeeper.cli.network import likeliest_address
from turnkeeper.logs import HideTokens


@pytest.mark.parametrize(
    ("adapters", "address"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"virbr0": "192.168.122.1", "en0": "172.20.10.2", "utun3": "10.8.0.2"}, "172.20.10.2"),
        ({"VirtualBox Host-Only Adapter": "192.168.56.1", "Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4"}, ""),
    ],
)
def test_phones_are_given_the_address_on_the_real_network(adapters, address):
    assert likeliest_address(adapters.items()) == address


def test_healthz_answers_anyone(client, db):
    assert client.get("/healthz").status_code == 200


def test_healthz_fails_with_the_database(client, db):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE recovery_run RENAME TO lost")
    assert client.get("/healthz").status_code == 503


def test_the_log_of_a_failed_request_has_its_pattern_and_not_its_path(client_for, gm, caplog):
    [console] = [handler for handler in logging.root.handlers if handler.name == "console"]
    assert any(isinstance(each, HideTokens) for each in console.filters)
    with caplog.at_level(logging.WARNING, "django.request"):
        client_for(gm).get("/c/a-secret-token/")
        client_for(gm).get("/nowhere/a-secret-token/")
    assert caplog.messages == ["Not Found: /c/<slug:campaign_id>/", "Not Found: (path withheld)"]
