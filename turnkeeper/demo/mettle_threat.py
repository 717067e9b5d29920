"""The Mettle & Threat demo: a flooded belfry, played up to a blow that the player must meet."""

from campaign.chronicle.changes import changing
from campaign.house_rules.services import set_house_rule
from campaign.models import Member
from characters.models import Character
from rulesets.core.inputs import Value
from turnkeeper.demo.staging import StagedFight, gather

GAME = "mettle-and-threat"
NAME = "The Drowned Belfry"

PARTY: dict[str, dict[str, Value]] = {
    "Isolde Crane": {
        "vigor": 6, "reflex": 4, "hp": 14,
        "calling": "Warden", "tags": "Old soldier, Afraid of deep water",
        "weapon": "Longsword", "worn": "Chainmail", "shield": "Shield",
    },
    "Fenn": {
        "vigor": 3, "reflex": 7, "wits": 6,
        "calling": "Scout", "tags": "Keen eye", "weapon": "Longbow", "worn": "Leather",
    },
    "Mother Quill": {
        "vigor": 3, "reflex": 3, "willpower": 7, "lore": 7, "hp": 8,
        "calling": "Seer", "tags": "Hears the dead", "weapon": "Dagger",
    },
}  # fmt: skip
PACKED = {"Ration": 2, "Healing potion": 1, "Torch": 1, "Coins": 60}
ROWS: list[tuple[str, str, dict[str, Value]]] = [
    ("Isolde Crane", "countdowns", {"name": "Torch", "die": "d8"}),
    ("Mother Quill", "spells", {"name": "Grave light", "effect": "damage", "die": "d8"}),
    ("Mother Quill", "spells", {"name": "Knit", "stat": "lore", "effect": "healing"}),
]
BACKLASH = """2-6: Every flame nearby goes out.
7-12: The caster’s voice is gone until the next rest.
13-18: The spell also strikes the nearest ally.
19-24: Something far below turns to listen."""
FOES = {"Drowned ringer": (2, 1, False), "Weir hag": (1, 2, True)}
# The party in joining order, and then the monsters as one.
INITIATIVE = (1, 5, 1, 5)


def build(gm: Member, player: Member) -> None:
    gather(gm, player, PARTY, PACKED)
    with changing(gm) as change:
        set_house_rule(change, "progress_tracks", "on")
        set_house_rule(change, "backlash_table", BACKLASH)
        for number, (name, listing, row) in enumerate(ROWS):
            character = change.load(Character.objects, name=name)
            creature = character.creature()
            creature.put_row(listing, f"row{number}", row)
            character.store(creature)
    fight = StagedFight(gm, "The bell under the water", FOES)
    fight.do("start", "", *INITIATIVE)
    fight.do("set_goal", name="Silence the bell", length="6")
    fight.do("attack:longbow", "Drowned ringer 1", 11, 6)
    fight.do("end_turn")
    fight.do("approach", "Isolde Crane")
    fight.do("menace", "Mother Quill")
    fight.do("dodge", "", 9, 3)
    fight.do("end_turn")
    fight.do("approach", "Isolde Crane")
    fight.do("menace", "Isolde Crane")
