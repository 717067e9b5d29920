from django.urls import reverse

from campaign.chronicle.changes import changing
from campaign.chronicle.undo import next_redo, next_undo
from combat.maps.library import save_map
from rulesets.core.ground.hexes import Hex
from rulesets.core.ground.terrain import Terrain
from tests.combat.kit import HTMX


def saved_map(gm, name="The Cellar", terrain=None):
    with changing(gm) as change:
        return save_map(change, name, terrain or Terrain.blank(12, 8))


def terrain_of(saved):
    saved.refresh_from_db()
    return saved.terrain


def refusal(response):
    assert response.status_code in (409, 422), response.status_code
    return response.text


def keys(*spots):
    """Hexes, or columns and rows, as a stroke names them."""
    return " ".join((spot if isinstance(spot, Hex) else Hex.at(*spot)).key for spot in spots)


class Maps:
    """A member's requests to the map pages."""

    def __init__(self, member, client):
        self.campaign, self.client = member.campaign, client

    def url(self, name, *ids):
        return reverse(f"maps:{name}", args=[self.campaign.public_id, *ids])

    def get(self, name, *ids):
        return self.client.get(self.url(name, *ids))

    def post(self, name, /, *ids, **data):
        return self.client.post(self.url(name, *ids), data, headers=HTMX)

    def upload(self, map_id, picture):
        return self.post("set_picture", map_id, picture=picture)

    def undo(self, map_id, verb="undo"):
        entry = {"undo": next_undo, "redo": next_redo}[verb](self.campaign, map_id)
        url = reverse(f"chronicle:{verb}", args=[self.campaign.public_id, entry.public_id])
        return self.client.post(url, headers=HTMX)

    def paint(self, map_id, brush, *spots):
        return self.post("paint", map_id, brush=brush, hexes=keys(*spots))
