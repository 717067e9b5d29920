import re
from html import unescape

import pytest
from django.urls import reverse

from campaign.chronicle.changes import changing
from characters.recovery.models import Dream, DriftLine
from characters.recovery.schedule.services import schedule_drift
from characters.recovery.schedule.timing import WorldTiming
from tests.characters.party import make_character


@pytest.mark.parametrize(
    ("name", "onward", "row"),
    [
        ("dreams", "Older", 'id="dream-'),
        ("drift", "Older", 'id="line-'),
        ("schedule", "Later", "Omen"),
    ],
)
def test_the_next_page_has_the_rest_and_keeps_the_players_view(name, onward, row, gm, client_for):
    own = {"campaign": gm.campaign, "character": make_character(gm, "Ash"), "world_time": 0}
    Dream.objects.bulk_create(Dream(kind="Nightmare", **own) for _ in range(13))
    DriftLine.objects.bulk_create(DriftLine(amount=1, **own) for _ in range(21))
    with changing(gm) as change:
        for _ in range(16):
            schedule_drift(change, 1, "Omen", WorldTiming(start=10**7))
    client, path = client_for(gm), reverse(f"recovery:{name}", args=[gm.campaign.public_id])

    link = re.search(rf'href="([^"#]+)[^"]*">{onward}<', client.get(f"{path}?as=player").text)
    second = client.get(path + unescape(link[1]))

    assert second.wsgi_request.GET["as"] == "player"
    assert second.text.count(row) == 1
