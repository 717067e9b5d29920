"""Random people and places for a fight."""

from rulesets.core.combatant import Side
from rulesets.core.gear import add_item
from rulesets.core.ground.groups import Groups
from rulesets.core.ground.hexmap import HexMap
from rulesets.core.ground.terrain import Cell, Terrain
from rulesets.nowhere_land.sheet import Potential
from rulesets.nowhere_land.sundries import REMEDIES
from rulesets.nowhere_land.tables import ARMORS, SHIELDS, WEAPONS
from tests.rulesets.cast import someone

# Every foe's true name, which players must never read.
SECRET = "Truename"


def stranger(chance, number, side):
    """Its id is part of its name or alias, so one search finds a leak of either."""

    def sometimes(share):
        return chance.random() < share

    traits = {
        "forma": chance.randint(0, 4),
        "martial_prowess": chance.randint(0, 5),
        "athletics": chance.randint(0, 3),
        "weapon": chance.choice(["", *WEAPONS]),
        "armor": chance.choice(["", "", "", *ARMORS]),
        "shield": chance.choice(["", "", "", *SHIELDS]),
        "carrying": [chance.choice(list(WEAPONS))] * sometimes(0.4),
        "real_dice": sometimes(0.3),
        "emergency_care": sometimes(0.6),
        "is_mount": sometimes(0.15),
        "can_fly": sometimes(0.25),
        "wounds_override": chance.choice([0, 0, 2]),
    }
    if side is Side.FOES:
        traits |= {"hidden": sometimes(0.2), "notable": sometimes(0.3), "alias": f"who{number}x"}
        traits |= {"habit": chance.choice(["", "", "", "default", "parry", "dodge"])}
    fighter = someone(f"who{number}x", side, **traits)
    fighter.name = SECRET if fighter.is_foe else fighter.name
    if sometimes(0.12):
        fighter.change_track("wounds", 99)
    for item in fighter.weapons:
        item.loaded = not (item.weapon.needs_reload and sometimes(0.7))
    if sometimes(0.3):
        add_item(fighter.gear, chance.choice(REMEDIES).model_copy(deep=True))
    if sometimes(0.3):
        fighter.sheet.potentials = {"spark": Potential(name="Spark", skill="tactics")}
    return fighter


def house_rules(chance):
    switches = ("minimum_wound", "prone_can_dodge", "brace_costs_action")
    return {key: chance.random() < 0.5 for key in switches} | {
        "reactions": chance.choice(["one", "each"]),
        "points_per_success": chance.randint(1, 4),
    }


def ground(chance):
    if chance.random() < 0.5:
        return Groups()
    terrain = Terrain.blank(chance.randint(4, 7), chance.randint(4, 5))
    spots = list(terrain.hexes())
    for cell in Cell:
        terrain.paint(chance.sample(spots, 2), cell)
    terrain.set_fog(chance.sample(spots, 4), True)
    return HexMap(terrain=terrain)
