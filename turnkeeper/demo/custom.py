"""The Custom demo: the d20 example with a few changes, and a fight on the player's turn."""

from campaign.chronicle.changes import changing
from campaign.designer import services as designer
from campaign.models import Member
from rulesets.core.inputs import Value
from turnkeeper.demo.staging import StagedFight, gather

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
# Each with its number, its distance in moves, and whether it is hidden.
FOES = {"Rattle sentry": (2, 0, False), "Lantern spider": (1, 1, True)}
# In joining order, so that the player goes first.
INITIATIVE = (18, 11, 7, 12, 5, 9)


def build(gm: Member, player: Member) -> None:
    for chapter, typed in CHANGES:
        with changing(gm) as change:
            designer.save(change, chapter, "", typed)
    gm.campaign.refresh_from_db()
    gather(gm, player, PARTY, PACKED)
    StagedFight(gm, "The barrow door", FOES).do("start", "", *INITIATIVE)
