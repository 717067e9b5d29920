from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.urls import reverse

from campaign.chronicle.changes import changing
from combat.display.feed import DisplayFeed
from combat.display.services import make_link, revoke_link
from combat.models import Encounter
from combat.services import prepare_encounter
from tests.campaign.live.test_streams import Listener
from tests.salt_road import salt_road
from tests.server_thread import serving_in_a_thread

SECRETS = ["Reed stalker", "Ilse Marrow", "GM only"]


@pytest.fixture
def fight(db):
    fight = salt_road()
    fight.refresh_from_db()
    return fight


@pytest.fixture
def link(fight):
    return make_link(fight.campaign)


def the_gm(fight):
    return fight.campaign.members.get(role="gm")


def test_the_page_holds_no_secret_even_in_the_gms_browser(fight, link, client, client_for):
    gm = client_for(the_gm(fight))
    assert all(secret in gm.get(fight.get_absolute_url()).text for secret in SECRETS)
    page = client.get(link.get_absolute_url()).text
    assert "The masked rider" in page
    assert not [secret for secret in SECRETS if secret in page]
    assert gm.get(link.get_absolute_url()).text == page


@pytest.mark.parametrize(
    ("phase", "shown"), [("running", True), ("paused", True), ("ended", False), ("setup", False)]
)
def test_only_a_fight_under_way_is_shown(fight, link, client, phase, shown):
    Encounter.objects.update(phase=phase)
    assert (fight.name in client.get(link.get_absolute_url()).text) is shown


def test_a_running_fight_comes_before_a_newer_paused_one(fight, link):
    Encounter.objects.create(campaign=fight.campaign, name="B", phase="paused", state=fight.state)
    assert DisplayFeed(fight.campaign, link.public_id).shared(False)["fight-name"] == fight.name


@pytest.mark.django_db(transaction=True)
def test_the_stream_tells_no_secret_and_ends_when_revoked(fight, link, client):
    stream_path = reverse("display_stream", args=[link.token])
    with serving_in_a_thread() as url:
        connection = HTTPConnection(urlsplit(url).netloc, timeout=10)
        connection.request("GET", stream_path)
        stream = Listener(connection.getresponse())
        first = str(stream.update())
        assert "The masked rider" in first
        assert not [secret for secret in SECRETS if secret in first]
        with changing(the_gm(fight)) as change:
            prepare_encounter(change, "The second wave")
        with changing(the_gm(fight)) as change:
            change.scope = fight.public_id
            change.tell("The wind rises.")
        update = stream.update()
        assert update.keys() == {"log"}
        assert "The wind rises." in str(update)
        revoke_link(fight.campaign)
        assert stream.ending() == "gone"
        connection.close()
    assert make_link(fight.campaign).token != link.token
    assert client.get(link.get_absolute_url()).status_code == 404
    assert client.get(stream_path).status_code == 404


def test_a_failure_is_logged_without_the_token(link, client, monkeypatch, caplog):
    monkeypatch.setattr(DisplayFeed, "shared", lambda self, for_gm: 1 / 0)
    client.raise_request_exception = False
    assert client.get(link.get_absolute_url()).status_code == 500
    assert "/display/<slug:token>/" in caplog.text
    assert link.token not in caplog.text
