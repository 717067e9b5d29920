"""The Combat Tokens demo: three friends at a mill, played up to the player's first turn."""

from campaign.chronicle.changes import changing
from campaign.models import Member
from characters import services as characters
from characters.inventory import services as inventory
from characters.inventory.holders import holding
from characters.models import Character
from combat import services as combat
from combat.table import playing
from rulesets.core.combatant import GM
from rulesets.core.dice import GivenDice
from rulesets.core.engine import Command, perform
from rulesets.core.inputs import Value
from rulesets.core.offers import fight_offer, question_offers, turn_offer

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
    _gather(gm, player)
    fight_id = _prepare(gm)

    def do(option: str, target: str = "", *faces: int) -> None:
        """An option or a target may be a combatant's name."""
        with changing(gm) as change, playing(change, fight_id, GivenDice(faces)) as table:
            scene = table.scene
            ids = {combatant.name: combatant.id for combatant in scene.combatants}
            key = ids.get(option, option)
            offers = [*question_offers(scene, GM), turn_offer(scene, GM), fight_offer(scene, GM)]
            stamp = next(o.stamp for o in offers if o and key in [x.key for x in o.options])
            perform(scene, GM, Command(stamp, key, ids.get(target, "")))

    do("start", "", *INITIATIVE)
    do("attack:longbow", "Toll goblin 1", 9)
    do("end_turn")
    do("Tamsin Reed")
    do("Mill ogre")
    do("approach", "Deacon Pike")
    do("attack", "Deacon Pike", 12)
    do("block")
    do("end_turn")


def _gather(gm: Member, player: Member) -> None:
    wares = {ware.key: ware.item for ware in gm.campaign.rules.catalogue}
    for place, (name, values) in enumerate(PARTY.items()):
        runner, kind = (None, Character.Kind.GUEST) if place else (player, Character.Kind.PLAYER)
        with changing(gm) as change:
            character = characters.create_character(change, name, values, runner=runner, kind=kind)
            with holding(change, character.public_id) as holder:
                for ware, quantity in PACKED.items():
                    inventory.add(change, holder, wares[ware], quantity)


def _prepare(gm: Member) -> str:
    with changing(gm) as change:
        encounter = combat.prepare_encounter(change, "Toll at the mill race")
        with playing(change, encounter.public_id) as table:
            combat.bring_characters(table, change.load_all(Character.objects.order_by("pk")))
            specimens = {specimen.name: specimen for specimen in table.game.bestiary}
            for name, (count, gap, hidden) in FOES.items():
                foe = specimens[name].as_foe(table.game.creature)
                combat.bring_copies(table, foe, count, gap=gap, hidden=hidden, habit="default")
    return encounter.public_id
