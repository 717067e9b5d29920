import pytest
from django.urls import reverse

from characters.checks.models import Call
from tests.characters.checks.conftest import sheet_of, undo_last


@pytest.fixture
def call(post, gm, ash, bram):
    who = [ash.public_id, bram.public_id]
    post(gm, "checks:call", who=who, check="forma:Stealth", v_tn=37, secret="on", reason="Guards")
    return Call.objects.get()


def test_reach_harm_lands_in_the_step_of_the_roll(post, gm, player, ash):
    response = post(player, "checks:roll", ash, option="umbra", v_reach=2, faces="4 4 1 1")
    assert "Ash takes 2 Scars from Reaching." in response.text
    assert sheet_of(ash).scars == 2
    assert undo_last(post, player).status_code == 422
    undo_last(post, gm)
    assert sheet_of(ash).scars == 0


def test_a_roll_sent_twice_gets_its_first_result(post, player, ash):
    first = post(player, "checks:roll", ash, option="forma", faces="2 3", request_key="k")
    second = post(player, "checks:roll", ash, option="forma", faces="6 6", request_key="k")
    assert "Ash rolls Forma: 5." in first.text
    assert second.text == first.text


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"v_tn": "-1"}, "TN must be a whole number"),
        ({"v_reach": "3"}, "Reach dice must be a whole number from 0 to 2"),
        ({"faces": "7 1"}, "A d6 can't show 7"),
        ({"faces": "9", "v_reach": 1}, "Each face matters"),
        ({"option": "anima:\0"}, "no such check"),
        ({"call": "\0"}, "no longer exists"),
    ],
)
def test_bad_input_is_named(post, player, ash, data, reason):
    response = post(player, "checks:roll", ash, **{"option": "forma"} | data)
    assert (response.status_code, reason in response.text) == (422, True)


def test_only_the_runner_and_the_gm_roll(post, other_player, gm, ash):
    assert post(other_player, "checks:roll", ash, option="forma").status_code == 422
    assert post(gm, "checks:roll", ash, option="forma").status_code == 200


def test_only_the_gm_rolls_for_the_dying(post, send, client_for, player, gm, ash):
    send(gm, "change_track", track="wounds", amount=7)
    form = reverse("checks:compose", args=[gm.campaign.public_id, ash.public_id])
    for member in (player, gm):
        page = client_for(member).get(form, {"option": "forma"}).text
        assert ("Dying" in page, 'name="waive"' in page) == (True, member.is_gm)
    assert "Dying" in post(player, "checks:roll", ash, option="forma", waive="1").text
    assert post(gm, "checks:roll", ash, option="forma", waive="1").status_code == 200


def test_a_call_waits_on_every_page_until_it_is_rolled(post, client_for, player, ash, call):
    def chronicle():
        return client_for(player).get(f"{player.campaign.get_absolute_url()}chronicle/").text

    assert "Roll for Ash" in chronicle()
    assert "Roll for Bram" not in chronicle()
    assert post(player, "checks:roll", ash, call=call.public_id).status_code == 200
    assert "Roll for Ash" not in chronicle()
    assert post(player, "checks:roll", ash, call=call.public_id).status_code == 409


def test_a_secret_tn_and_its_verdict_reach_only_the_gm(post, client_for, gm, player, ash, call):
    home = gm.campaign.get_absolute_url()
    form = reverse("checks:compose", args=[gm.campaign.public_id, ash.public_id])
    seen = client_for(player).get(home).text
    seen += client_for(player).get(form, {"call": call.public_id}).text
    # A TN sent along with the roll doesn't replace the GM's.
    seen += post(player, "checks:roll", ash, call=call.public_id, faces="3 4", v_tn=2).text
    seen += client_for(player).get(f"{home}chronicle/").text
    assert "Ash rolls Stealth: 7." in seen
    assert not [word for word in ("TN 37", "failure", "to succeed") if word in seen]
    assert "Ash: 7, failure" in client_for(gm).get(home).text


def test_each_answer_undoes_on_its_own(post, gm, ash, bram, call):
    post(gm, "checks:roll", ash, call=call.public_id)
    first = gm.campaign.entries.latest("pk")
    post(gm, "checks:roll", bram, call=call.public_id)
    assert post(gm, "chronicle:undo", first).status_code == 204
    call.refresh_from_db()
    assert (call.awaits(ash.public_id), call.awaits(bram.public_id)) == (True, False)


def test_a_withdrawn_call_cannot_be_rolled(post, gm, player, ash, call):
    post(gm, "checks:close", call=call.public_id)
    assert post(player, "checks:roll", ash, call=call.public_id).status_code == 422


def test_a_new_call_replaces_only_those_that_are_answered(post, gm, ash, call):
    post(gm, "checks:call", who=ash.public_id, check="anima")
    post(gm, "checks:roll", ash, call=Call.objects.last().public_id)
    post(gm, "checks:call", who=ash.public_id, check="umbra")
    assert [one.label for one in Call.objects.all()] == ["Stealth", "Umbra"]
