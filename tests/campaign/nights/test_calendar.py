import pytest
from django.test import Client
from icalendar import Calendar

from campaign.chronicle.changes import changing
from campaign.chronicle.undo import next_undo, undo
from campaign.nights import playing
from campaign.nights.models import CalendarLink, Night
from tests.campaign.nights.kit import planned, started, url


@pytest.fixture
def link(player, client_for):
    client_for(player).post(url("make_link", player))
    return CalendarLink.objects.get()


def fetch(link):
    return Client().get(link.get_absolute_url())


def events(link):
    return Calendar.from_ical(fetch(link).content).walk("VEVENT")


def test_a_night_keeps_its_uid_and_each_change_counts_up(gm, link, client_for):
    nights = planned(gm, repeat="weekly", count=2)
    before = events(link)
    assert [f"{event.start:%d %H:%M %Z}" for event in before] == ["07 19:00 UTC", "14 18:00 UTC"]
    client_for(gm).post(url("cancel", gm, nights[0]))
    cancelled = events(link)[0]
    undo(gm, next_undo(gm.campaign, "").public_id)
    versions = [before[0], cancelled, events(link)[0]]
    assert len({event["uid"] for event in versions}) == 1
    assert [(event["sequence"], event["status"]) for event in versions] == [
        (0, "CONFIRMED"),
        (1, "CANCELLED"),
        (2, "CONFIRMED"),
    ]


@pytest.mark.parametrize("text", ["Tea; cake, é" * 15, "a\r\nEND:VEVENT", r"C:\Nights\new"])
def test_text_stays_text(gm, link, text):
    planned(gm, place=text)
    [event] = events(link)
    assert event["location"] == " ".join(text.split())


def test_it_holds_no_draft_and_no_token(gm, link):
    night = started(gm)
    with changing(gm) as change:
        playing.save_draft(change, change.load(Night.objects, pk=night.pk), "The duke lives")
    text = fetch(link).text.replace("\r\n ", "")
    assert night.public_id in text
    assert "duke" not in text
    assert link.token not in text


def test_revoking_ends_it(player, link, client_for):
    assert link.token in client_for(player).get(url("calendar", player)).text
    client_for(player).post(url("revoke_link", player))
    assert fetch(link).status_code == 404


def test_it_dies_with_the_seat(player, link):
    assert fetch(link)["Content-Type"] == "text/calendar; charset=utf-8"
    player.delete()
    assert fetch(link).status_code == 404
