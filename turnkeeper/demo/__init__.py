"""Sample campaigns, each with a fight under way, made through the real services."""

from django.db import transaction
from django.urls import reverse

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
    """The sign-in path of each seat that isn't disabled. Makes the campaigns if none is left."""
    with transaction.atomic():
        links = {seat: _link_for(seat) for seat in SEATS}
        users = [link.user for link in links.values()]
        if not Member.objects.filter(user__in=users).exists():
            fight = _build(*users)
            SignInLink.objects.filter(user__in=users).update(destination=fight.get_absolute_url())
        else:
            for link in links.values():
                _mend(link)
    return {seat: link.get_absolute_url() for seat, link in links.items() if link.user.is_active}


def _link_for(seat: str) -> SignInLink:
    # A username can't be edited. Anyone may sign up with a like one, but gets no sign-in link.
    prefix = f"demo-{seat.lower()}-"
    if link := SignInLink.objects.filter(user__username__startswith=prefix).first():
        return link
    user = User.objects.create_user(prefix + new_public_id(), display_name=f"Demo {seat}")
    return user.sign_in_links.create()


def _mend(link: SignInLink) -> None:
    """Once its fight is out of reach, a link leads to the list of campaigns."""
    fights = Encounter.objects.filter(campaign__members__user=link.user).select_related("campaign")
    if all(fight.get_absolute_url() != link.destination for fight in fights.defer("state")):
        link.destination = reverse("home")
        link.save()


def _build(gm: User, player: User) -> Encounter:
    for demo in reversed(OTHER_GAMES):
        demo.build(*_seat(gm, player, demo.NAME, demo.GAME))
    return build_salt_road(*_seat(gm, player, "The Salt Road", GAME))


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
