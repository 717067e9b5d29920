import pytest

from tests.characters.checks.conftest import sheet_of


@pytest.fixture
def lore(post, player, ash):
    post(player, "characters:add_row", ash, listing="skills", v_name="Lore", v_essence="umbra")
    return sheet_of(ash).skill_named("Lore")


def test_an_own_skill_is_edited_in_place_rolled_and_removed(post, player, ash, lore):
    post(player, "characters:edit_row", ash, key=f"skills.{lore}.rank", value=2, seen=1)
    rival = post(player, "characters:edit_row", ash, key=f"skills.{lore}.rank", value=5, seen=1)
    assert rival.status_code == 409
    result = post(player, "checks:roll", ash, option="umbra:Lore", faces="2 2 2 2")
    assert "Ash rolls Lore: 8." in result.text
    post(player, "characters:remove_row", ash, place=f"skills.{lore}")
    assert lore not in sheet_of(ash).skills


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"listing": "skills", "v_name": "stealth"}, "already has Stealth"),
        ({"listing": "skills"}, "Name can't be empty"),
        ({"listing": "potentials", "v_name": "Ember", "v_tn": 0}, "TN must be"),
        ({"listing": "potentials", "v_name": "Ember", "v_skill": "x"}, "Skill: that isn't"),
        ({"listing": "spells", "v_name": "Ember"}, "no such list"),
    ],
)
def test_a_bad_row_is_refused(post, player, ash, data, reason):
    assert reason in post(player, "characters:add_row", ash, **data).text


def test_a_common_skill_cannot_be_removed(post, player, ash):
    assert post(player, "characters:remove_row", ash, place="skills.stealth").status_code == 422


def test_undo_cannot_take_the_skill_from_under_a_potential(post, gm, ash, lore):
    gained = gm.campaign.entries.latest("pk")
    post(gm, "characters:add_row", ash, listing="potentials", v_name="Ember", v_skill=lore)
    assert "a skill that the sheet lacks" in post(gm, "chronicle:undo", gained).text
