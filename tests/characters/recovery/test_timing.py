from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from characters.recovery.schedule.timing import WorldTiming, real_time
from rulesets.core.durations import DAY
from tests.characters.recovery.scheduling import at

NEW_YORK = "America/New_York"


def occurrences(timing):
    moment = None
    while (moment := timing.after(moment)) is not None:
        yield moment


def seen_from(zone, timing, count):
    times = (real_time(moment).astimezone(ZoneInfo(zone)) for moment in occurrences(timing))
    return [f"{time:%d %b %H:%M}" for time in islice(times, count)]


def test_sundays_in_new_york_as_london_sees_them():
    sundays = at("2027-03-01 14:00", NEW_YORK, weekdays=[6])
    assert seen_from("Europe/London", sundays, 4) == [
        "07 Mar 19:00",
        "14 Mar 18:00",
        "21 Mar 18:00",
        "28 Mar 19:00",
    ]


def test_a_time_that_the_clocks_skip_comes_an_hour_later_that_day_only():
    nightly = at("2027-03-13 02:30", NEW_YORK, every_days=1)
    assert seen_from(NEW_YORK, nightly, 3) == ["13 Mar 02:30", "14 Mar 03:30", "15 Mar 02:30"]


def test_a_time_that_occurs_twice_counts_the_first_time_only():
    nightly = at("2027-11-06 01:30", NEW_YORK, every_days=1)
    assert seen_from("UTC", nightly, 3) == ["06 Nov 05:30", "07 Nov 05:30", "08 Nov 06:30"]


@pytest.mark.parametrize(
    ("repeats", "days"),
    [
        ({}, ["02"]),
        ({"every_days": 3}, ["02", "05", "08"]),
        ({"weekdays": [0, 3]}, ["04", "08", "11"]),
    ],
)
def test_repeats(repeats, days):
    assert seen_from("UTC", at(**repeats), 3) == [f"{day} Mar 06:00" for day in days]


def test_a_repeat_keeps_its_rhythm_across_a_gap():
    later = int(datetime.fromisoformat("2027-04-01 06:00Z").timestamp())
    assert at(every_days=3).after(later - 1) == later
    assert at(every_days=3).after(later) == later + 3 * DAY
    assert WorldTiming(start=100, every_days=2).after(5 * DAY) == 100 + 6 * DAY
