"""Next week's fight, with notes, loot and a wave in waiting."""

from campaign.chronicle.changes import changing
from campaign.models import Member
from characters.models import Character
from combat import services as combat
from combat.prep.loot import Looting
from combat.prep.services import write_notes
from combat.prep.waves import hold_back
from combat.table import playing
from turnkeeper.demo.ambush import RAIDER, STALKER

NOTES = """\
> A chain hangs across the road. Behind the shutters, someone stops whistling.

- They want **ten coins a head**, and will settle for five.
- If one of them falls, another rings the bell: bring in the lookouts.
- The strongbox is under the stove."""
LOOT = {"Coins": 140, "The toll keeper’s ledger": 1}


def build(gm: Member, player: Member) -> None:
    with changing(gm) as change:
        encounter = combat.prepare_encounter(change, "The Toll House")
        with playing(change, encounter.public_id) as table:
            combat.bring_characters(table, change.load_all(Character.objects.active()))
            for name, values, count in (("Toll guard", RAIDER, 3), ("Lookout", STALKER, 2)):
                foe = table.game.creature(name=name)
                foe.set_essentials(values)
                combat.bring_copies(table, foe, count, habit="default")
            lookouts = [one.id for one in table.scene.combatants[-2:]]
            hold_back(change, table, "When the bell rings", lookouts)
        write_notes(change, encounter, NOTES, seen=None)
        for name, quantity in LOOT.items():
            Looting(change, encounter.public_id).add(name, quantity)
