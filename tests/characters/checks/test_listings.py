from dataclasses import replace

import pytest

from characters.models import Character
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


@pytest.fixture
def secret_rows(monkeypatch):
    """As if the game kept all of a row but its name for the GM."""
    sections = Character.sections

    def hidden(fields):
        return [replace(field, gm_only=field.key != "name") for field in fields]

    def with_secrets(character):
        for section in sections(character):
            if listing := section.listing:
                rows = [replace(row, fields=hidden(row.fields)) for row in listing.rows]
                listing = replace(listing, blank=hidden(listing.blank), rows=rows)
            yield replace(section, listing=listing)

    monkeypatch.setattr(Character, "sections", with_secrets)


def test_an_edit_of_a_rows_secret_field_is_told_to_the_gm_alone(post, gm, ash, lore, secret_rows):
    post(gm, "characters:edit_row", ash, key=f"skills.{lore}.essence", value="forma")
    entry = gm.campaign.entries.latest("pk")
    assert entry.summary(for_gm=True).endswith("from Umbra to Forma.")
    assert entry.secret


def test_only_the_gm_fills_in_a_new_rows_secret_field(
    post, client_for, gm, player, ash, secret_rows
):
    for member, rank in ((player, 1), (gm, 4)):
        page = client_for(member).get(ash.get_absolute_url()).text
        assert ('id="new-skills-rank"' in page) == member.is_gm
        post(member, "characters:add_row", ash, listing="skills", v_name=member.name, v_rank=4)
        sheet = sheet_of(ash)
        assert sheet.skills[sheet.skill_named(member.name)].rank == rank
