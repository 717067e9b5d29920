"""The Custom demo: the d20 example with a few changes, and a fight on the player's turn."""

from campaign.chronicle.changes import changing
from campaign.designer import services as designer
from campaign.models import Member
from characters.models import Character
from characters.services import create_character
from combat import services as combat
from combat.table import playing
from rulesets.core.combatant import GM
from rulesets.core.dice import GivenDice
from rulesets.core.engine import Command, perform
from rulesets.core.gear import add_item
from rulesets.core.inputs import Value
from rulesets.core.offers import WHOLE_FIGHT

GAME = "custom"
NAME = "Lanterns Under the Hill"

CHANGES: list[tuple[str, dict[str, str]]] = [
    ("names", {"name": "Lantern & Loam", "gm_title": "Warden"}),
    ("stats", {"name": "Nerve", "value": "1"}),
    (
        "rolls",
        {"name": "Stare down", "formula": "2d6 + @nerve", "aim": "any", "goal": "8"}
        | {"amount": "1d4", "track": "fatigue"},
    ),
]
PARTY: dict[str, dict[str, Value]] = {
    "Odile Marsh": {"str": 3, "dex": 1, "con": 2, "max_hp": 18, "held": "Sword", "worn": "Mail"},
    "Fen": {"dex": 3, "wis": 1, "nerve": 2, "held": "Bow", "worn": "Leather armor"},
    "Old Corrie": {"str": 1, "wis": 3, "nerve": 3, "held": "Mace", "worn": "Leather armor"},
}
PACKED = {"Rations": 3, "Healing potion": 1, "Torch": 2}
# Each with its number and its distance in moves.
FOES = {"Rattle sentry": (2, 0), "Lantern spider": (1, 1)}
# In joining order, so that the player goes first.
INITIATIVE = (18, 11, 7, 12, 5, 9)


def build(gm: Member, player: Member) -> None:
    for chapter, typed in CHANGES:
        with changing(gm) as change:
            designer.save(change, chapter, "", typed)
    with changing(gm) as change:
        wares = [ware.item for ware in change.campaign.rules.catalogue if ware.key in PACKED]
        for (name, values), runner in zip(PARTY.items(), [player, None, None], strict=True):
            kind = Character.Kind.PLAYER if runner else Character.Kind.GUEST
            character = create_character(change, name, values, runner=runner, kind=kind)
            creature = character.creature()
            for item in wares:
                add_item(creature.gear, item.fresh(PACKED[item.name]))
            character.store(creature)
    with changing(gm) as change:
        fight_id = combat.prepare_encounter(change, "The barrow door").public_id
        with playing(change, fight_id) as table:
            combat.bring_characters(table, change.load_all(Character.objects.order_by("pk")))
            for specimen in (one for one in table.game.bestiary if one.name in FOES):
                count, gap = FOES[specimen.name]
                combat.bring_copies(table, specimen.as_foe(table.game.creature), count, gap=gap)
    with changing(gm) as change, playing(change, fight_id, GivenDice(INITIATIVE)) as table:
        perform(table.scene, GM, Command(WHOLE_FIGHT, "start"))
