import pytest
from django.urls import reverse

from campaign.chronicle.changes import changing
from campaign.models import Campaign
from characters.inventory import services
from characters.inventory.holders import STASH, holding
from characters.services import create_character, set_retired

WARNING = "More than the party can carry"


@pytest.fixture
def campaign(db):
    return Campaign.objects.create(name="The Drowned Stair", game="metanoia")


def test_the_party_and_its_stash_share_their_slots_and_going_over_only_warns(gm, client_for):
    rope = next(ware.item for ware in gm.campaign.rules.catalogue if ware.key == "Rope")
    with changing(gm) as change:
        kell = create_character(change, "Kell", {"weapon": "Bow", "slots_xp": 1}, runner=None)
        rook = create_character(change, "Rook", {}, runner=None)
        with holding(change, STASH) as stash:
            services.add(change, stash, rope, 12)

    def pages():
        names = ("inventory:stash", "characters:list")
        urls = [kell.get_absolute_url(), *(reverse(n, args=[gm.campaign.public_id]) for n in names)]
        return [client_for(gm).get(url).text for url in urls]

    assert all("Party slots <b>14</b> of 14" in page and WARNING not in page for page in pages())
    with changing(gm) as change:
        set_retired(change, change.load(type(rook).objects, pk=rook.pk), True)
    assert all("Party slots <b>14</b> of 8" in page and WARNING in page for page in pages())
