from django.urls import reverse

from campaign.chronicle.feed import PAGE_SIZE
from tests.sample.steps import say


def test_paging_keeps_whose_picture_a_gm_is_seeing(campaign, gm, player, client_for):
    entries = [say(gm, "Time passes.") for _ in range(PAGE_SIZE + 1)]
    newest = reverse("chronicle:page", args=[campaign.public_id])
    older = reverse("chronicle:older", args=[campaign.public_id, entries[1].public_id])
    query = f"?as={player.public_id}"
    assert f'href="{older}{query}"' in client_for(gm).get(newest + query).text
    assert f'href="{newest}{query}"' in client_for(gm).get(older + query).text
    assert f'href="{older}"' in client_for(player).get(newest).text
