from rulesets.core.catalogue import listed
from rulesets.nowhere_land import sundries, tables

CATALOGUE = (
    *listed("Food and water", sundries.SUPPLIES.values(), house_rule=True),
    *listed("Weapons", (item for name, item in tables.WEAPONS.items() if name != "Lance")),
    *listed("Weapons", [tables.WEAPONS["Lance"]], house_rule=True),
    *listed("Ammunition", [tables.AMMUNITION["Arrows"]]),
    *listed("Ammunition", [tables.AMMUNITION[n] for n in ("Bolts", "Bullets")], house_rule=True),
    *listed("Armor", tables.ARMORS.values()),
    *listed("Shields", tables.SHIELDS.values()),
    *listed("Remedies", sundries.REMEDIES, house_rule=True),
    *listed("Containers", sundries.CONTAINERS, house_rule=True),
    *listed("Money", sundries.MONEY, house_rule=True),
    *listed("Equipment", sundries.EQUIPMENT, house_rule=True),
)
