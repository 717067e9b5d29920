import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.chronicle.undo import next_undo, undo
from campaign.live.feeds import Viewer
from campaign.nights.feeds import NextNightFeed
from campaign.nights.models import Night
from tests.campaign.nights.kit import HTMX, planned, url

SUNDAY = {
    "title": "Game night",
    "date": "2027-03-07",
    "time": "14:00",
    "minutes": 240,
    "zone": "America/New_York",
    "repeat": "once",
}


def starts():
    nights = Night.objects.filter(cancelled=False).order_by("starts_at")
    return [f"{night.starts_at:%d %H}" for night in nights]


def take_back(gm):
    undo(gm, next_undo(gm.campaign, "").public_id)


def edit(client, gm, night, **fields):
    seen = client.get(url("edit", gm, night)).context["seen"]
    return client.post(url("edit", gm, night), SUNDAY | {"seen": seen} | fields)


def answer(client, member, night, choice):
    data = {"choice": choice, "start": night.stamp}
    return client.post(url("answer", member, night), data, headers=HTMX)


def test_sundays_in_new_york_are_right_in_london_across_summer_time(gm, londoner, client_for):
    data = SUNDAY | {"repeat": "weekly", "count": 4, "request_key": "twice"}
    for _ in range(2):
        assert client_for(gm).post(url("new", gm), data).status_code == 302
    assert Night.objects.count() == 4
    page = client_for(londoner).get(url("list", gm)).text
    for seen in ("7 March 2027, 19:00", "14 March 2027, 18:00", "28 March 2027, 19:00"):
        assert f"Sunday {seen}" in page
    assert "Sunday 7 March 2027, 19:00 GMT" in londoner.notices.get().text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"date": "0001-01-01"}, "in the past"),
        ({"date": "2027-03-01", "time": "06:00"}, "it is now 07:00 on 1 March"),
        ({"date": "9999-12-31"}, "more than 5 years"),
        ({"date": "2027-03-14", "time": "02:30"}, "Summer time skips 02:30"),
        ({"zone": "Mars/Olympus"}, "valid choice"),
        ({"repeat": "weekly", "count": 53}, "less than or equal to 52"),
        ({"title": "a\0b"}, "Null characters"),
    ],
)
def test_bad_input_is_named_and_typing_is_kept(gm, client_for, fields, message):
    page = client_for(gm).post(url("new", gm), SUNDAY | {"place": "The mill"} | fields).text
    assert message in page
    assert "The mill" in page
    assert not Night.objects.exists()


def test_moving_one_night_or_the_rest_can_be_undone(gm, client_for):
    nights, client = planned(gm, repeat="weekly", count=4), client_for(gm)
    edit(client, gm, nights[1], date="2027-03-13")
    assert starts() == ["07 19", "13 19", "21 18", "28 18"]
    edit(client, gm, nights[2], date="2027-03-22", time="15:00", repeat="weekly")
    assert starts() == ["07 19", "13 19", "22 19", "29 19"]
    take_back(gm)
    assert starts() == ["07 19", "13 19", "21 18", "28 18"]


def test_a_new_place_for_the_series_leaves_a_moved_night_where_it_is(gm, client_for):
    nights, client = planned(gm, repeat="weekly", count=3), client_for(gm)
    edit(client, gm, nights[1], date="2027-03-13")
    edit(client, gm, nights[0], place="The mill", repeat="weekly")
    assert starts() == ["07 19", "13 19", "21 18"]
    assert Night.objects.filter(place="The mill").count() == 3


def test_a_moved_series_is_extended_and_cancelled_as_one(gm, client_for):
    nights, client = planned(gm, repeat="weekly", count=3), client_for(gm)
    edit(client, gm, nights[2], date="2027-03-22", repeat="weekly")
    extending = [client.post(url("extend", gm, nights[2]), headers=HTMX) for _ in range(2)]
    assert [response.status_code for response in extending] == [204, 409]
    assert (len(starts()), starts()[2:5]) == (15, ["22 18", "29 18", "05 18"])
    client.post(url("cancel", gm, nights[1]), {"rest": "1"})
    assert starts() == ["07 19"]
    client.post(url("reinstate", gm, nights[2]))
    client.post(url("cancel", gm, nights[0]))
    assert starts() == ["22 18"]


def test_a_rival_edit_is_pointed_out(gm, co_gm, client_for):
    [night], client = planned(gm), client_for(gm)
    seen = client.get(url("edit", gm, night)).context["seen"]
    edit(client_for(co_gm), gm, night, date="2027-03-08")
    page = client.post(url("edit", gm, night), SUNDAY | {"seen": seen}).text
    assert "changed while you were editing" in page
    assert starts() == ["08 19"]


def test_an_answer_holds_for_the_time_that_it_was_given_for(gm, player, client_for):
    [night], client = planned(gm), client_for(player)

    def home():
        return NextNightFeed(gm.campaign, "").personal(Viewer.of(gm))["next-night"]

    assert answer(client, player, night, "perhaps").status_code == 422
    answer(client, player, night, "no")
    answer(client, player, night, "yes")
    coming = 'Pia<span class="visually-hidden">: yes'
    assert coming in home()
    edit(client_for(gm), gm, night, date="2027-03-08")
    assert coming not in home()
    assert answer(client, player, night, "no").status_code == 409
    take_back(gm)
    assert coming in home()


def test_the_lists_queries_do_not_grow(gm, player, client_for, clock):
    def queries():
        client = client_for(player)
        with CaptureQueriesContext(connection) as seen:
            client.get(url("list", gm))
        return len(seen)

    planned(gm, "2027-02-01 14:00")
    planned(gm)
    few = queries()
    planned(gm, "2026-10-01 14:00", repeat="weekly", count=52)
    assert queries() == few


def test_later_nights_follow_a_new_zone_though_this_one_keeps_its_start(gm, client_for):
    first = planned(gm, "2027-03-21 19:00", "UTC", "weekly", 2)[0]
    london = {"date": "2027-03-21", "time": "19:00", "zone": "Europe/London"}
    edit(client_for(gm), gm, first, repeat="weekly", **london)
    assert starts() == ["21 19", "28 18"]


def test_a_night_that_was_moved_alone_can_pass_its_time_on(gm, client_for):
    first = planned(gm, "2027-03-07 19:00", "UTC", "weekly", 2)[0]
    for repeat, expected in (("once", ["07 20", "14 19"]), ("weekly", ["07 20", "14 20"])):
        edit(client_for(gm), gm, first, time="20:00", zone="UTC", repeat=repeat)
        assert starts() == expected


def test_a_new_hour_keeps_a_series_on_the_last_friday(gm, client_for):
    may = planned(gm, "2027-04-30 19:00", "UTC", "monthly", 4)[1]
    edit(client_for(gm), gm, may, date="2027-05-28", time="20:00", zone="UTC", repeat="monthly")
    assert starts() == ["30 19", "28 20", "25 20", "30 20"]
