"""The Combat Tokens demo: three friends at a mill, played up to the player's first turn."""

from campaign.models import Member
from rulesets.core.inputs import Value
from turnkeeper.demo.staging import StagedFight, gather

GAME = "combat-tokens"
NAME = "The Stopped Mill"

PARTY: dict[str, dict[str, Value]] = {
    "Tamsin Reed": {"strength": 3, "agility": 2, "weapon": "Longsword", "calling": "Sellsword"},
    "Deacon Pike": {"strength": 2, "charisma": 3, "hp": 18, "weapon": "Mace", "calling": "Deacon"},
    "Linnet": {"agility": 2, "perception": 3, "hp": 12, "weapon": "Longbow", "calling": "Fowler"},
}
PACKED = {"Healing potion": 1, "Dagger": 1, "Rations": 3, "Water": 3}
# Each with its number, its distance in moves, and whether it is hidden.
FOES = {"Toll goblin": (2, 0, False), "Mill ogre": (1, 1, False), "Hedge poacher": (1, 3, True)}
# In joining order.
INITIATIVE = (3, 4, 6, 2, 1, 3, 2)


def build(gm: Member, player: Member) -> None:
    gather(gm, player, PARTY, PACKED)
    do = StagedFight(gm, "Toll at the mill race", FOES).do
    do("start", "", *INITIATIVE)
    do("attack:longbow", "Toll goblin 1", 9)
    do("end_turn")
    do("Tamsin Reed")
    do("Mill ogre")
    do("approach", "Deacon Pike")
    do("attack", "Deacon Pike", 12)
    do("block")
    do("end_turn")
