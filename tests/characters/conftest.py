import pytest
from django.urls import reverse

from tests.characters.party import make_character


@pytest.fixture
def ash(player):
    return make_character(player)


@pytest.fixture
def send(client_for, ash):
    """`send(gm, "rename", value="Cinder")` posts a command to Ash's sheet, and reloads Ash."""

    def post(member, command, **data):
        url = reverse(f"characters:{command}", args=[member.campaign.public_id, ash.public_id])
        response = client_for(member).post(url, data, headers={"HX-Request": "true"})
        ash.refresh_from_db()
        return response

    return post
