from datetime import datetime

import pytest

from campaign.nights.rhythm import Rhythm


@pytest.mark.parametrize(
    ("first", "repeat", "in_utc"),
    [
        ("2027-03-07 14:00", "weekly", ["03-07 19:00", "03-14 18:00", "03-21 18:00"]),
        ("2027-10-24 14:00", "fortnightly", ["10-24 18:00", "11-07 19:00", "11-21 19:00"]),
        # The second Friday, then the last Sunday.
        ("2027-01-08 14:00", "monthly", ["01-08 19:00", "02-12 19:00", "03-12 19:00"]),
        ("2027-01-31 14:00", "monthly", ["01-31 19:00", "02-28 19:00", "03-28 18:00"]),
        # The clocks skip 02:30 on 14 March, and show 01:30 twice on 7 November.
        ("2027-03-07 02:30", "weekly", ["03-07 07:30", "03-14 07:30", "03-21 06:30"]),
        ("2027-10-31 01:30", "weekly", ["10-31 05:30", "11-07 05:30", "11-14 06:30"]),
    ],
)
def test_nights_keep_to_their_own_clocks(first, repeat, in_utc):
    rhythm = Rhythm(datetime.fromisoformat(first), "America/New_York", repeat)
    assert [f"{rhythm.start(index):%m-%d %H:%M}" for index in range(3)] == in_utc
