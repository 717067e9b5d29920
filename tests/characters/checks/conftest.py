import pytest
from django.urls import reverse

from tests.characters.party import make_character


@pytest.fixture
def bram(other_player):
    return make_character(other_player, "Bram")


@pytest.fixture
def post(client_for):
    """`post(gm, "checks:roll", ash, option="forma")`. Inputs go as `v_tn=8`."""

    def send(member, name, /, *records, **data):
        url = reverse(name, args=[one.public_id for one in (member.campaign, *records)])
        data = {key.replace("v_", "v."): value for key, value in data.items()}
        return client_for(member).post(url, data, headers={"HX-Request": "true"})

    return send


def sheet_of(character):
    character.refresh_from_db()
    return character.creature().sheet


def undo_last(post, gm):
    return post(gm, "chronicle:undo", gm.campaign.entries.filter(state="done").latest("pk"))
