"""Sample campaigns, each with a fight under way, made through the real services."""

from django.db import transaction

from campaign.accounts.models import SignInLink, User
from campaign.ids import new_public_id
from campaign.models import Member, Role
from campaign.services import start_campaign
from combat.models import Encounter
from turnkeeper.demo import (
    ambush,
    battle,
    bestiary,
    combat_tokens,
    custom,
    forecast,
    journal,
    journey,
    metanoia,
    mettle_threat,
    nights,
    party,
    prep,
)

GAME = "nowhere-land"
SEATS = ("GM", "Player")
OTHER_GAMES = (mettle_threat, metanoia, combat_tokens, custom)


def ensure_demo() -> dict[str, str]:
    """Each demo seat's sign-in path, by label. The campaigns are made on the first call only."""
    links = SignInLink.objects.filter(user__memberships__isnull=False).select_related("user")
    found = {link.user.display_name: link for link in links}
    if any(f"Demo {seat}" not in found for seat in SEATS):
        found = _build()
    return {seat: found[f"Demo {seat}"].get_absolute_url() for seat in SEATS}


@transaction.atomic
def _build() -> dict[str, SignInLink]:
    gm_user, player_user = (
        User.objects.create_user(f"demo-{new_public_id()}", display_name=f"Demo {seat}")
        for seat in SEATS
    )
    for demo in reversed(OTHER_GAMES):
        demo.build(*_seat(gm_user, player_user, demo.NAME, demo.GAME))
    encounter = build_salt_road(*_seat(gm_user, player_user, "The Salt Road", GAME))
    return {
        user.display_name: user.sign_in_links.create(destination=encounter.get_absolute_url())
        for user in (gm_user, player_user)
    }


def build_salt_road(gm: Member, player: Member) -> Encounter:
    """The main demo. It returns the fight that is under way."""
    party.gather(gm, player)
    journey.travel(gm)
    battle.fight(gm)
    journal.build(gm, player)
    bestiary.build(gm, player)
    forecast.build(gm, player)
    prep.build(gm, player)
    encounter = ambush.prepare(gm)
    ambush.play_opening(gm, player, encounter)
    # Last, since its played night gathers the chronicle.
    nights.build(gm, player)
    return encounter


def _seat(gm: User, player: User, name: str, game: str) -> tuple[Member, Member]:
    campaign = start_campaign(gm, name, game)
    return campaign.members.get(), campaign.members.create(user=player, role=Role.PLAYER)
