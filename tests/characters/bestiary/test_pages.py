import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign, Role
from campaign.services import start_campaign
from rulesets.games import GAMES
from tests.characters.bestiary.kit import CLEAN, Desk
from tests.combat.kit import accepted


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_starts_with_its_games_foes(game, gm, client_for):
    desk = Desk(start_campaign(gm.user, "New", game).members.get(), client_for(gm))
    assert len(desk.found()) == 12
    foe = desk.campaign.foe_set.first()
    assert desk.get("form", foe=foe.public_id).context["name"].default == foe.name
    assert "Required" in desk.get("import").text
    assert desk.take_in(desk.get("template").content)["HX-Redirect"] == desk.url("list")
    assert desk.foe("Example foe")


def test_search_goes_by_name_first_and_tags_are_whole(desk):
    accepted(desk.save({"foe.name": "Émigré", "foe.tags": "Roadside, A", "foe.notes": "Ex-raider"}))
    assert desk.found(q="RAIDER") == ["Raider", "Raider captain", "Émigré"]
    assert desk.found(q="émigré") == desk.found(tag="roadside") == ["Émigré"]
    assert desk.found(q="chain", tag="road") == ["Raider captain", "Toll warden"]
    assert desk.found(q="%\0") == []


def test_an_edit_is_secret_and_can_be_undone(desk):
    accepted(desk.save({"foe.name": "Reaver", "forma": 4}, foe=desk.foe("Raider").public_id))
    numbers = desk.foe("Reaver").numbers
    assert (numbers["forma"], numbers["armor"]) == (4, "Leather")
    accepted(desk.undo())
    assert desk.found(q="reaver") == []
    assert not desk.campaign.entries.readable(for_gm=False).exists()


def test_two_gms_edits_merge_unless_they_clash(desk):
    foe = desk.foe("Raider").public_id
    form = {"foe": foe, "shown": desk.get("form", foe=foe).context["shown"]}
    as_shown = {"foe.name": "Raider", "forma": 2, "anima": 2}
    accepted(desk.save(as_shown | {"forma": 4}, **form))
    accepted(desk.save(as_shown | {"anima": 5}, **form))
    assert desk.save(as_shown | {"forma": 1}, **form).status_code == 409
    assert desk.foe("Raider").numbers.items() >= {"forma": 4, "anima": 5}.items()


def test_names_stay_apart(desk):
    assert "already has Raider" in desk.save({"foe.name": " raider "}).text
    for _ in range(2):
        accepted(desk.post("duplicate", desk.foe("Raider").public_id))
    assert desk.foe("Raider (copy 2)").numbers == desk.foe("Raider").numbers


def test_deleted_starters_stay_away_until_asked_for(desk):
    accepted(desk.post("delete", all_found="on", tag="human"))
    assert len(desk.found()) == 6
    accepted(desk.post("restock"))
    assert len(desk.found()) == 12


def test_copying_needs_a_gms_seat_in_the_same_game(desk, gm):
    def copy_to(game, role):
        other = Campaign.objects.create(name="Other", game=game)
        other.members.create(user=gm.user, role=role)
        desk.post("copy", to=other.public_id, foe=[desk.foe("Raider").public_id])
        return [foe.name for foe in other.foe_set.all()]

    assert copy_to("nowhere-land", Role.CO_GM) == ["Raider"]
    assert copy_to("nowhere-land", Role.PLAYER) == copy_to("combat-tokens", Role.GM) == []


def test_an_import_is_one_step(desk):
    preview = desk.upload(CLEAN).url
    assert "2 foes, ready" in desk.client.get(preview).text
    assert len(desk.found()) == 12
    for _ in range(2):
        assert desk.client.post(f"{preview}confirm/").url == desk.url("list")
    assert len(desk.found()) == 14
    accepted(desk.undo())
    assert len(desk.found()) == 12


def test_one_bad_row_stops_the_whole_file(desk):
    assert "Row 4, column B" in desk.take_in(CLEAN + "Rat,11,,,\n").text
    assert "binary" in desk.upload(b"\0\1\2").text
    assert len(desk.found()) == 12


def test_columns_can_be_corrected(desk):
    desk.take_in("Wer;Kraft\nRatte;4\n", **{"column-0": "foe.name", "column-1": "forma"})
    assert desk.foe("Ratte").numbers["forma"] == 4


@pytest.mark.parametrize(("choice", "forma"), [("skip", 2), ("update", 5)])
def test_known_foes_are_skipped_or_updated_in_the_files_columns(desk, choice, forma):
    desk.take_in("name,forma\nRaider,5\n", known=choice)
    assert desk.foe("Raider").numbers.items() >= {"forma": forma, "armor": "Leather"}.items()
    assert len(desk.found()) == 12


def test_an_export_imports_with_no_change(desk):
    desk.take_in(desk.get("export").content, known="update")
    assert "12 already there" in desk.get().text
    assert not desk.campaign.entries.exists()


def test_the_list_is_paged_at_a_fixed_cost(desk, django_assert_max_num_queries):
    with CaptureQueriesContext(connection) as few:
        desk.get()
    cost = len(few)
    desk.take_in("name,forma\n" + "".join(f"Rat {n},1\n" for n in range(60)))
    with django_assert_max_num_queries(cost):
        assert len(desk.found(page=2)) == 24
