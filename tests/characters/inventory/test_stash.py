from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from campaign.chronicle.undo import undo
from tests.characters.inventory.kit import Bag, undo_last
from tests.entries import last_entry


@pytest.mark.django_db(transaction=True)
def test_two_who_grab_the_last_item_get_one_between_them(stash, bag, birchs):
    stash.add("Healing draught")
    ref, together = stash.ref("Healing draught"), Barrier(2, timeout=30)

    def grab(own):
        try:
            together.wait()
            return Bag(own.client, own.member, "stash").post("give", item=ref, to=own.id)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(answer.status_code for answer in pool.map(grab, [bag, birchs])) == [204, 409]
    assert (bag.counts + birchs.counts, stash.counts) == ([("Healing draught", 1)], [])


def test_undoing_the_first_deposit_keeps_later_ones(stash, gm):
    stash.add("Rope")
    first = last_entry(gm.campaign)
    stash.add("Tent")
    undo(gm, first.public_id)
    assert stash.counts == [("Tent", 1)]


def test_the_catalogue_is_searched_by_every_word(stash):
    found = stash.client.get(stash.url("catalogue"), {"q": "REACH damage 3"}).text
    assert "Lance" in found
    assert "Spear" not in found


def test_a_search_puts_names_before_groups(stash):
    found = stash.client.get(stash.url("catalogue"), {"q": "water"}).text
    assert found.index("Water") < found.index("Rations")


def test_the_gm_makes_edits_and_deletes_an_item(client_for, gm, campaign, bag):
    def post(name, **data):
        url = reverse(f"inventory:{name}", args=[campaign.public_id])
        return client_for(gm).post(url, data, headers={"HX-Request": "true"})

    assert "Name can't be empty" in post("save_own").text
    values = {"v.name": "Glass mail", "v.value": 4, "v.load": "1.5", "v.stealth": -3}
    post("save_own", like="Domain-forged armor", **values)
    own = campaign.campaignitem_set.get().public_id
    bag.add(own)
    assert (bag.load, bag["Glass mail"].armor.skills) == ("1.5", {"stealth": -3})

    post("save_own", own=own, **{"v.value": 5})
    post("delete_own", own=own)
    assert bag.post("add", listing=own).status_code == 409
    undo_last(gm)
    assert campaign.campaignitem_set.get().item().armor_value == 5
    assert bag["Glass mail"].armor_value == 4
