"""The log answers from a few newest lines what the chronicle would answer from all of them."""

import random

import pytest

from campaign.chronicle.display import undo_buttons
from campaign.chronicle.log import Log
from campaign.chronicle.models import TRAY_SCOPE
from campaign.chronicle.undo import next_redo, next_undo, redo, undo
from campaign.live.feeds import Viewer
from tests.sample.steps import say, step

LIMIT = 2


def expected_rows(campaign, for_gm):
    entries = campaign.entries.readable(for_gm).order_by("-id")
    first = entries.filter(scope="fight").last()
    shown = entries.filter(scope__in=["fight", TRAY_SCOPE], pk__gte=first.pk) if first else []
    return [f"entry-{entry.public_id}" for entry in shown[:LIMIT]]


@pytest.mark.parametrize("seed", range(3))
def test_its_rows_and_buttons_agree_with_the_whole_chronicle(campaign, gm, player, pawn, seed):
    chance = random.Random(seed)
    for number in range(1, 25):
        deed, secret = (
            chance.choice(["step", "step", "roll", "undo", "redo"]),
            chance.random() < 0.5,
        )
        for repeat in range(chance.choice([1, 1, 5])):
            if deed == "step":
                flags = {"secret": secret, "final": chance.random() < 0.2}
                who = chance.choice([gm, player])
                step(who, pawn, scope="fight", state={"at": [number, repeat]}, **flags)
            elif deed == "roll":
                say(gm, "A roll.", scope=TRAY_SCOPE, secret=secret)
            elif entry := (next_undo if deed == "undo" else next_redo)(campaign, "fight"):
                (undo if deed == "undo" else redo)(gm, entry.public_id)
        log = Log(campaign, "fight", LIMIT)
        for viewer in map(Viewer.of, (player, gm)):
            assert list(log.rows(viewer.is_gm)) == expected_rows(campaign, viewer.is_gm)
            assert log.undo_buttons(viewer) == undo_buttons(campaign, "fight", viewer)
