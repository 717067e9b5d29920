import pytest
from django.urls import reverse

from characters.models import Character


@pytest.fixture
def new(campaign):
    return reverse("characters:new", args=[campaign.public_id])


def test_an_invitation_leads_to_creation_and_then_to_the_sheet(client_for, campaign, stranger, new):
    client = client_for(stranger)
    joined = client.post(campaign.invitations.create().get_absolute_url(), follow=True)
    mine, landed = [url for url, _ in joined.redirect_chain]
    assert landed == new
    made = client.post(new, {"name": "Ash", "v.forma": "4", "v.weapon": "Long sword"})
    ash = Character.objects.get()
    assert made.url == client.get(mine).url == ash.get_absolute_url()
    assert ash.runner.user == stranger
    assert ash.creature().track("wounds").capacity == 9
    assert [weapon.name for weapon in ash.creature().weapons] == ["Long sword"]


@pytest.mark.parametrize("forma", ["0", "6", "-1", "two", "9" * 5000, "\0", ""])
def test_a_players_essences_start_from_one_to_five(client_for, player, new, forma):
    page = client_for(player).post(new, {"name": "Ash", "v.forma": forma, "v.armor": "Chain"})
    assert page.context["form"].errors == {"v.forma": ["Forma must be a whole number from 1 to 5."]}
    assert 'value="Ash"' in page.text
    assert 'value="Chain" selected' in page.text
    assert not Character.objects.exists()


def test_a_player_cannot_set_what_is_the_gms(client_for, player, other_player, new):
    extras = {"kind": "ally", "runner": other_player.public_id, "v.wounds_override": "50"}
    client_for(player).post(new, {"name": "Ash"} | extras)
    ash = Character.objects.get()
    assert (ash.kind, ash.runner, ash.creature().track("wounds").capacity) == ("player", player, 7)


def test_the_gm_picks_the_kind_and_a_runner_from_this_table(client_for, gm, player, outsider, new):
    ogre = {"name": "Ogre", "kind": "ally", "v.forma": "8"}
    refused = client_for(gm).post(new, ogre | {"runner": outsider.public_id})
    assert list(refused.context["form"].errors) == ["runner"]
    client_for(gm).post(new, ogre | {"runner": player.public_id})
    made = Character.objects.get()
    assert (made.kind, made.runner, made.creature().sheet.forma) == ("ally", player, 8)


def test_a_double_submit_makes_one(client_for, player, new):
    client = client_for(player)
    data = {"name": "Ash", "request_key": client.get(new).context["form"]["request_key"].value()}
    first, second = client.post(new, data), client.post(new, data)
    assert first.url == second.url == Character.objects.get().get_absolute_url()


def test_the_steps_reach_beyond_the_essentials(client_for, player, new):
    client_for(player).post(new, {"name": "Ash", "v.career": "Ferryman", "v.scout": "on"})
    sheet = Character.objects.get().creature().sheet
    assert (sheet.career, sheet.scout, sheet.emergency_care) == ("Ferryman", True, False)


def test_the_numbers_follow_the_choices_and_pass_over_a_wrong_one(client_for, player, new):
    numbers = client_for(player).post(f"{new}numbers/", {"v.forma": "4", "v.anima": "x"}).text
    for number in ("<b>9</b> Most Wounds", "<b>7</b> Most Fractures", "<b>16</b> Melee TN"):
        assert number in numbers
    assert not Character.objects.exists()
