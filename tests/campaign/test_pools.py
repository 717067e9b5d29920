import pytest
from django.urls import reverse

from campaign.chronicle.changes import changing
from campaign.clock.services import TIME_SCOPE, advance
from campaign.models import Campaign
from campaign.pools.services import move, pools_of, save_pools
from tests.characters.party import make_character
from tests.combat.kit import HTMX, Fight, accepted


@pytest.fixture
def campaign(db):
    return Campaign.objects.create(name="The Drowned Belfry", game="mettle-and-threat")


@pytest.fixture
def stocked(gm):
    with changing(gm) as change:
        move(change, "mettle", 3, "A good start")
        move(change, "threat", 998, "A bad omen")


@pytest.fixture
def send(client_for):
    def post(member, **data):
        url = reverse("pools:move", args=[member.campaign.public_id])
        usual = {"pool": "mettle", "amount": 2, "reason": "To leap the <gap>"}
        return client_for(member).post(url, usual | data, headers=HTMX)

    return post


def test_a_player_spends_the_partys_pool_once_with_a_reason(stocked, send, player, client_for):
    for _ in range(2):
        accepted(send(player, request_key="same"))
    page = client_for(player).get(reverse("chronicle:page", args=[player.campaign.public_id])).text
    assert "Pia spends 2 Mettle, which leaves 1: To leap the &lt;gap&gt;" in page
    assert "Mettle <b>1</b>" in page and "Threat <b>998</b>" in page


@pytest.mark.parametrize(
    ("who", "data", "why"),
    [
        ("player", {"pool": "threat"}, "Only the GM can spend Threat."),
        ("player", {"add": 1}, "Only the GM can add Mettle."),
        ("player", {"amount": -2}, "from 1 to 999"),
        ("player", {"amount": 4}, "Mettle stands at 3, and is too little to spend 4."),
        ("player", {"reason": " "}, "The reason can't be empty."),
        ("gm", {"pool": "luck"}, "no such pool"),
        ("gm", {"pool": "threat", "add": 1}, "stops at 999"),
    ],
)
def test_what_is_refused_changes_nothing(stocked, send, campaign, request, who, data, why):
    response = send(request.getfixturevalue(who), **data)
    assert (response.status_code, why in response.text) == (422, True)
    assert pools_of(campaign) == {"mettle": 3, "threat": 998}


def test_a_game_with_no_pools_pays_no_query(outsider, django_assert_num_queries):
    with changing(outsider) as change, django_assert_num_queries(0):
        save_pools(change, pools_of(change.campaign))


def test_a_check_from_the_sheet_feeds_them(campaign, player, client_for):
    ash = make_character(player)
    url = reverse("checks:roll", args=[campaign.public_id, ash.public_id])
    told = client_for(player).post(url, {"option": "wits", "faces": "10"}, headers=HTMX).text
    assert "10, a Weak Hit. +1 Mettle, +1 Threat." in told
    assert pools_of(campaign) == {"mettle": 1, "threat": 1}


@pytest.fixture
def missed_defense(gm, player):
    make_character(player)
    fight = Fight(gm)
    accepted(fight.add_foes("Ogre"))
    fight.do(gm, "start", dice=[1, 6])
    fight.do(gm, "menace", "Ash")
    fight.do(player, "dodge", dice=[2, 4])
    return fight


def harm_and_threat(fight):
    return *(track.value for track in fight.who("Ash").tracks()), pools_of(fight.campaign)["threat"]


def test_one_undo_returns_damage_stress_and_threat_and_keeps_a_later_edit(missed_defense, gm):
    fight = missed_defense
    assert harm_and_threat(fight) == (4, 1, 2)
    with changing(gm) as change:
        ash = change.load(fight.campaign.character_set)
        creature = ash.creature()
        creature.set_field("weapon", "Mace")
        ash.store(creature)
    accepted(fight.undo())
    assert (harm_and_threat(fight), list(fight.who("Ash").gear)) == ((0, 0, 0), ["mace"])


def test_spending_from_a_fights_page_is_a_step_of_that_fight(missed_defense, send, gm, player):
    fight = missed_defense
    accepted(send(gm, pool="threat", scope=fight.id))
    assert "spends 2 Threat" in fight.regions(player)["log"]
    for _ in range(2):
        accepted(fight.undo())
    assert harm_and_threat(fight) == (0, 0, 0)


def test_they_outlast_the_fight_and_a_secret_fight_claims_no_step(missed_defense, send, gm):
    missed_defense.do(gm, "end")
    secret = Fight(gm)
    assert secret.table.scene.pools == {"threat": 2}
    accepted(send(gm, pool="threat", scope=secret.id))
    assert gm.campaign.entries.latest("pk").scope == ""


def test_a_spend_is_no_step_of_the_clock(stocked, send, gm, player):
    with changing(gm) as change:
        change.scope = TIME_SCOPE
        advance(change, 60)
    accepted(send(player, scope=TIME_SCOPE))
    assert gm.campaign.entries.latest("pk").scope == ""
