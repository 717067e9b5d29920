"""A sample campaign with a fight under way, played through the real rules with set dice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaign.accounts.models import SignInLink, User
from campaign.chronicle.changes import changing
from campaign.ids import new_public_id
from campaign.models import Member, Role
from campaign.services import start_campaign
from characters.models import Character
from characters.services import create_character
from combat import services
from combat.models import Encounter
from combat.table import Table, playing
from rulesets.core.combatant import GM
from rulesets.core.dice import GivenDice
from rulesets.core.engine import Command, perform
from rulesets.core.groups import FAR
from rulesets.core.inputs import Value
from rulesets.core.offers import fight_offer, question_offers, turn_offer

GAME = "nowhere-land"


def _numbers(forma: int, anima: int, umbra: int, prowess: int, athletics: int) -> dict[str, Value]:
    skills = {"skill.martial_prowess": prowess, "skill.athletics": athletics}
    return {"forma": forma, "anima": anima, "umbra": umbra, **skills}


PARTY = {
    "Mara Voss": _numbers(3, 2, 2, 2, 1) | {"weapon": "Long sword", "armor": "Chain"},
    "Brother Oak": _numbers(4, 2, 1, 1, 0)
    | {"weapon": "Spear", "armor": "Leather", "shield": "Medium shield"},
    "Wren": _numbers(2, 3, 3, 2, 3) | {"weapon": "Shortbow", "armor": "Leather"},
}
RAIDER = _numbers(3, 1, 1, 1, 1) | {"weapon": "Long sword", "armor": "Leather"}
CAPTAIN = _numbers(3, 3, 4, 3, 1) | {"weapon": "Long sword", "armor": "Chain", "shield": "Buckler"}
LURKER = _numbers(2, 2, 2, 2, 2) | {"weapon": "Crossbow"}
# In joining order: the party, three raiders, their captain, and the one in the reeds.
INITIATIVE = [
    *(4, 3, 3, 2, 4), *(3, 2, 1, 2, 3, 2), *(6, 5, 4, 5, 4),
    *(6, 5, 5, 4), *(4, 3, 4, 3), *(2, 3, 1, 3), *(2, 1, 3, 2, 2, 1), *(1, 2, 3, 2),
]  # fmt: skip


def ensure_demo() -> dict[str, str]:
    """Each demo seat's sign-in path, by label. The campaign is made on the first call only."""
    links = SignInLink.objects.filter(user__memberships__campaign__encounter__isnull=False)
    found = {link.user.display_name: link for link in links.select_related("user")}
    if not {"Demo GM", "Demo Player"} <= found.keys():
        found = _build()
    return {label: found[f"Demo {label}"].get_absolute_url() for label in ("GM", "Player")}


@transaction.atomic
def _build() -> dict[str, SignInLink]:
    gm_user, player_user = (
        User.objects.create_user(f"demo-{new_public_id()}", display_name=f"Demo {label}")
        for label in ("GM", "Player")
    )
    campaign = start_campaign(gm_user, "The Salt Road", GAME)
    gm = campaign.members.get()
    player = campaign.members.create(user=player_user, role=Role.PLAYER)
    encounter = _prepare(gm, player)
    _play_opening(gm, player, encounter)
    return {
        user.display_name: user.sign_in_links.create(destination=encounter.get_absolute_url())
        for user in (gm_user, player_user)
    }


def _prepare(gm: Member, player: Member) -> Encounter:
    party: list[Character] = []
    for name, values in PARTY.items():
        with changing(gm) as change:
            runner, kind = (
                (None, Character.Kind.GUEST) if party else (player, Character.Kind.PLAYER)
            )
            party.append(create_character(change, name, values, runner=runner, kind=kind))
    with changing(gm) as change:
        encounter = services.prepare_encounter(change, "Ambush at the Dry Ford")
        with playing(change, encounter.public_id) as table:
            services.bring_characters(
                table, [change.load(Character.objects, pk=character.pk) for character in party]
            )
            for name, values, count, settings in [
                ("Raider", RAIDER, 3, {"habit": "default"}),
                ("Captain Ilse Marrow", CAPTAIN, 1, {"alias": "The masked rider", "notable": True}),
                ("Reed stalker", LURKER, 1, {"hidden": True, "gap": FAR, "habit": "default"}),
            ]:
                foe = table.game.creature(name=name)
                foe.set_essentials(values)
                services.bring_copies(table, foe, count, **settings)  # type: ignore[arg-type]
    return encounter


def _play_opening(gm: Member, player: Member, encounter: Encounter) -> None:
    @contextmanager
    def step(member: Member, *faces: int) -> Iterator[Table]:
        with (
            changing(member) as change,
            playing(change, encounter.public_id, GivenDice(faces)) as table,
        ):
            yield table

    def do(member: Member, option: str, target: str = "", *faces: int) -> None:
        with step(member, *faces) as table:
            scene = table.scene
            offers = [*question_offers(scene, GM), turn_offer(scene, GM), fight_offer(scene, GM)]
            stamp = next(o.stamp for o in offers if o and option in [x.key for x in o.options])
            target_id = next((c.id for c in scene.combatants if c.name == target), "")
            perform(scene, GM, Command(stamp, option, target_id))

    do(gm, "start", "", *INITIATIVE)
    do(gm, "attack:shortbow", "Raider 1", 5, 4, 6, 3, 2, 1, 3, 4)
    do(gm, "end_turn")
    do(gm, "approach", "Mara Voss")
    do(gm, "attack:long-sword", "Mara Voss", 4, 3, 5, 2)
    do(player, "parry", "", 5, 4, 2, 6, 3)
    do(player, "riposte", "", 6, 4, 3, 5, 2)
    do(gm, "end_turn")
