"""Whether a weapon can get at a target, and how hard that is."""

from rulesets.core.events import Modifier
from rulesets.core.groups import FAR
from rulesets.nowhere_land.arms import Range
from rulesets.nowhere_land.battle import Battle
from rulesets.nowhere_land.fighter import Fighter

BAND_TN = {"Close": 4, "Medium": 6, "Long": 8}


def out_of_range(
    scene: Battle, attacker: Fighter, target: Fighter, weapon_range: Range
) -> str | None:
    gap = scene.fight.ground.gap(attacker.id, target.id)
    if weapon_range in ("close", "reach"):
        return "Out of reach: move closer first." if gap else None
    return "Too far for this weapon." if gap >= FAR and weapon_range != "long" else None


def band(scene: Battle, attacker: Fighter, target: Fighter) -> str:
    gap = scene.fight.ground.gap(attacker.id, target.id)
    return "Close" if gap == 0 else "Long" if gap >= FAR else "Medium"


def ranged_tn(scene: Battle, attacker: Fighter, target: Fighter) -> list[Modifier]:
    name = band(scene, attacker, target)
    parts = [Modifier(name=f"{name} range", amount=BAND_TN[name])]
    if target.has("prone") and name != "Close":
        parts.append(Modifier(name="Prone target", amount=2))
    if (held := target.shield) and held.shield:
        parts.append(Modifier(name=held.name, amount=held.shield.against_ranged, house_rule=True))
    return parts
