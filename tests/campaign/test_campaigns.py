import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaign import services
from campaign.models import Campaign, Member, Role
from rulesets.games import DEFAULT_GAME
from tests.conftest import seat


@pytest.fixture
def post(client_for):
    """`post(gm, "remove_member", player)` posts to that page of the actor's campaign."""

    def send(actor, page, *targets, **data):
        ids = [actor.campaign.public_id, *(target.public_id for target in targets)]
        return client_for(actor).post(reverse(f"campaign:{page}", args=ids), data)

    return send


def roles(campaign):
    return {member.name: member.role for member in campaign.members.all()}


def test_whoever_starts_a_campaign_is_its_gm_and_has_a_link_to_share(client_for, stranger):
    client = client_for(stranger)
    data = {"name": "<b>Ash</b>", "game": DEFAULT_GAME}
    page = client.post(reverse("new_campaign"), data, follow=True).text
    campaign = Campaign.objects.get()
    assert roles(campaign) == {"Sam": Role.GM}
    assert campaign.invitations.get().token in page
    assert "&lt;b&gt;Ash" in page
    assert "<b>Ash" not in page


@pytest.mark.parametrize("bad", [{"name": ""}, {"name": "x" * 81}, {"name": "\0"}, {"game": "go"}])
def test_a_bad_campaign_is_refused_beside_its_field(client_for, stranger, bad):
    data = {"name": "Ash", "game": DEFAULT_GAME} | bad
    response = client_for(stranger).post(reverse("new_campaign"), data)
    assert response.context["form"].errors.keys() == bad.keys()
    assert not Campaign.objects.exists()


def test_home_lists_only_ones_own_campaigns(client_for, player, outsider):
    page = client_for(player).get("/").text
    assert "The Salt Road" in page
    assert "Elsewhere" not in page


def test_renaming_does_not_wind_back_a_change_made_meanwhile(campaign, gm):
    Campaign.objects.update(revision=7)
    services.rename_campaign(gm, "The Ash Road")
    campaign.refresh_from_db()
    assert campaign.name == "The Ash Road"
    assert campaign.revision == 8


def test_the_gm_promotes_and_demotes(post, campaign, gm, co_gm, player):
    post(gm, "change_role", player, role="co_gm")
    post(gm, "change_role", co_gm, role="player")
    assert roles(campaign) == {"Greta": Role.GM, "Pia": Role.CO_GM, "Cole": Role.PLAYER}


def test_the_gm_can_leave_only_after_handing_over(post, campaign, gm, player):
    assert post(gm, "leave").status_code == 403
    assert post(gm, "change_role", gm, role="player").status_code == 403
    assert post(gm, "remove_member", gm).status_code == 403
    post(gm, "change_role", player, role="gm")
    assert roles(campaign) == {"Greta": Role.CO_GM, "Pia": Role.GM}
    post(gm, "leave")
    assert roles(campaign) == {"Pia": Role.GM}


def test_a_campaign_is_not_handed_to_a_disabled_account(post, campaign, gm, player):
    player.user.is_active = False
    player.user.save()
    assert post(gm, "change_role", player, role="gm").status_code == 403
    assert roles(campaign) == {"Greta": Role.GM, "Pia": Role.PLAYER}


def test_two_hand_overs_at_once_leave_one_gm(campaign, gm, player, other_player):
    in_another_tab = Member.objects.get(pk=gm.pk)
    services.change_role(gm, player, Role.GM)
    with pytest.raises(PermissionDenied):
        services.change_role(in_another_tab, other_player, Role.GM)
    assert roles(campaign) == {"Greta": Role.CO_GM, "Pia": Role.GM, "Otto": Role.PLAYER}


def test_a_co_gm_removes_players_and_no_more(post, campaign, gm, co_gm, player):
    peer = seat(campaign, "Cleo", Role.CO_GM)
    refused = [
        post(co_gm, "remove_member", gm),
        post(co_gm, "remove_member", peer),
        post(co_gm, "change_role", co_gm, role="gm"),
        post(co_gm, "delete", confirmation=campaign.name),
    ]
    assert [response.status_code for response in refused] == [403] * 4
    post(co_gm, "remove_member", player)
    assert roles(campaign) == {"Greta": Role.GM, "Cole": Role.CO_GM, "Cleo": Role.CO_GM}


def test_unknown_roles_and_other_campaigns_members_are_refused(post, gm, player, outsider):
    assert post(gm, "change_role", player, role="king").status_code == 400
    assert post(gm, "change_role", outsider, role="player").status_code == 404
    assert post(gm, "remove_member", outsider).status_code == 404


def test_an_archived_campaign_is_read_only_until_brought_back(post, campaign, gm):
    post(gm, "archive")
    assert "is archived" in post(gm, "settings", name="New").text
    assert Campaign.objects.get().name == campaign.name
    post(gm, "unarchive")
    post(gm, "settings", name="New")
    assert Campaign.objects.get().name == "New"


def test_deleting_takes_the_campaigns_name(post, gm, player, outsider):
    assert "doesn’t match" in post(gm, "delete", confirmation="yes").text
    assert Campaign.objects.count() == 2
    post(gm, "delete", confirmation="the salt road")
    assert list(Member.objects.all()) == [outsider]


@pytest.mark.parametrize(
    "change",
    [
        lambda gm, player: services.remove(gm, player),
        lambda gm, player: services.leave(player),
        lambda gm, player: services.change_role(gm, player, Role.CO_GM),
        lambda gm, player: services.delete_campaign(gm),
    ],
    ids=["remove", "leave", "role", "delete"],
)
def test_open_pages_hear_of_a_change_of_access_after_commit(
    change, campaign, gm, player, monkeypatch, django_capture_on_commit_callbacks
):
    announced, campaign_pk = [], campaign.pk
    monkeypatch.setattr(services, "announce", announced.append)
    with django_capture_on_commit_callbacks(execute=True):
        change(gm, player)
        assert announced == []
    assert announced == [campaign_pk]
