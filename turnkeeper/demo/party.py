"""The demo's three travellers, and what they carry."""

from campaign.chronicle.changes import Change, changing
from campaign.models import Member
from characters import services
from characters.inventory import services as inventory
from characters.inventory.holders import STASH, holding
from characters.models import Character
from rulesets.core.inputs import Value


def numbers(forma: int, anima: int, umbra: int, prowess: int, athletics: int) -> dict[str, Value]:
    skills = {"skill.martial_prowess": prowess, "skill.athletics": athletics}
    return {"forma": forma, "anima": anima, "umbra": umbra, **skills}


PARTY = {
    "Mara Voss": numbers(3, 2, 2, 2, 1) | {"weapon": "Long sword", "armor": "Chain"},
    "Brother Oak": numbers(4, 2, 1, 1, 0)
    | {"weapon": "Spear", "armor": "Leather", "shield": "Medium shield"},
    "Wren": numbers(2, 3, 3, 2, 3) | {"weapon": "Shortbow", "armor": "Leather"},
}
CAREERS = {
    "Mara Voss": ("Caravan guard", "Lost one caravan to the salt. She means to keep this one."),
    "Brother Oak": ("Doctor", "Walked out of a monastery that no map still shows."),
    "Wren": ("Scout", "Has crossed the Dry Ford twice, and remembers it differently each time."),
}
PACKED = {"Rations": 3, "Water": 3, "Bandages": 2}
STASHED = {"Rations": 9, "Water": 6, "Healing draught": 1, "Rope": 1, "Tent": 1, "Coins": 140}


def gather(gm: Member, player: Member) -> None:
    for place, (name, values) in enumerate(PARTY.items()):
        runner, kind = (None, Character.Kind.GUEST) if place else (player, Character.Kind.PLAYER)
        with changing(gm) as change:
            character = services.create_character(change, name, values, runner=runner, kind=kind)
            career, character.biography = CAREERS[name]
            creature = character.creature()
            creature.set_field("career", career)
            creature.set_field("emergency_care", career == "Doctor")
            character.store(creature)
            _pack(change, character.public_id, PACKED)
    with changing(gm) as change:
        _pack(change, STASH, STASHED)


def _pack(change: Change, holder_id: str, quantities: dict[str, int]) -> None:
    catalogue = {listing.key: listing.item for listing in change.campaign.rules.catalogue}
    with holding(change, holder_id) as holder:
        for name, quantity in quantities.items():
            inventory.add(change, holder, catalogue[name], quantity)
