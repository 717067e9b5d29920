import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.utils import timezone

from campaign.access import even_if_archived, for_gm, for_members


def greet(request, member):
    return HttpResponse(f"{member.name} in {member.campaign.name}")


def call(view, request, user, campaign):
    request.user = user
    return view(request, campaign_id=campaign.public_id)


def test_a_member_arrives_with_campaign_and_user_in_one_query(
    rf, player, django_assert_num_queries
):
    with django_assert_num_queries(1):
        response = call(for_members(greet), rf.get("/"), player.user, player.campaign)
    assert response.text == "Pia in The Salt Road"


def test_another_campaigns_gm_finds_nothing(rf, campaign, outsider):
    with pytest.raises(Http404):
        call(for_members(greet), rf.get("/"), outsider.user, campaign)


def test_a_co_gm_passes_where_a_player_is_refused(rf, campaign, co_gm, player):
    assert call(for_gm(greet), rf.get("/"), co_gm.user, campaign).status_code == 200
    with pytest.raises(PermissionDenied):
        call(for_gm(greet), rf.get("/"), player.user, campaign)


def test_an_archived_campaign_can_be_read_but_not_changed(rf, campaign, gm):
    campaign.archived_at = timezone.now()
    campaign.save()
    assert call(for_members(greet), rf.get("/"), gm.user, campaign).status_code == 200
    with pytest.raises(PermissionDenied, match="archived"):
        call(for_members(greet), rf.post("/"), gm.user, campaign)

    exempt = for_members(even_if_archived(lambda request, member: HttpResponse()))
    assert call(exempt, rf.post("/"), gm.user, campaign).status_code == 200
