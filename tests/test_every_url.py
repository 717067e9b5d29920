"""Walks every URL as everyone. A new URL needs a line in ACCESS; a new parameter, in ARGUMENTS."""

from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaign import uploads
from campaign.accounts.models import HostSettings, SignInLink
from campaign.chronicle.changes import changing
from combat.display.services import make_link
from tests.characters.party import make_character
from tests.characters.recovery.scheduling import scheduled_rest
from tests.combat.battles.kit import War
from tests.combat.kit import Fight
from tests.combat.maps.kit import saved_map

# Who gets in. A co-GM goes wherever the GM does, unless the page is the OWNER's.
OWNER = {"gm"}
GM = OWNER | {"co_gm"}
MEMBERS = GM | {"player"}
USERS = MEMBERS | {"outsider", "stranger"}
ANYONE = USERS | {"visitor"}
HOST = {"gm"}

ACCESS = {
    "home": ANYONE,
    "healthz": ANYONE,
    "join": ANYONE,
    "new_campaign": USERS,
    "accounts:account": USERS,
    "accounts:change_password": USERS,
    "accounts:forgot_password": ANYONE,
    "accounts:host": HOST,
    "accounts:set_password": ANYONE,
    "accounts:sign_in": ANYONE,
    "accounts:sign_in_by_link": ANYONE,
    "accounts:sign_out": ANYONE,
    "accounts:sign_up": ANYONE,
    "battles:act": MEMBERS,
    "battles:battle": MEMBERS,
    "battles:choose": MEMBERS,
    "battles:delete": GM,
    "battles:new": GM,
    "campaign_home": MEMBERS,
    "campaign:archive": GM,
    "campaign:change_role": GM,
    "campaign:delete": OWNER,
    "campaign:invite": GM,
    "campaign:leave": MEMBERS,
    "campaign:members": MEMBERS,
    "campaign:remove_member": GM,
    "campaign:revoke_invitation": GM,
    "campaign:settings": GM,
    "campaign:unarchive": GM,
    "characters:add_condition": MEMBERS,
    "characters:add_row": MEMBERS,
    "characters:edit_row": MEMBERS,
    "characters:remove_row": MEMBERS,
    "characters:party_add_condition": GM,
    "characters:party_drift": GM,
    "characters:party_remove_condition": GM,
    "characters:party_track": GM,
    "checks:call": GM,
    "checks:close": GM,
    "checks:compose": MEMBERS,
    "checks:roll": MEMBERS,
    "characters:change_track": MEMBERS,
    "characters:delete": GM,
    "characters:hand_over": MEMBERS,
    "characters:add_advance": MEMBERS,
    "characters:duplicate": MEMBERS,
    "characters:explain_advance": MEMBERS,
    "characters:history": MEMBERS,
    "characters:new_numbers": MEMBERS,
    "characters:older_history": MEMBERS,
    "characters:remove_advance": MEMBERS,
    "characters:remove_portrait": MEMBERS,
    "characters:set_biography": MEMBERS,
    "characters:set_own_notes": MEMBERS,
    "characters:set_portrait": MEMBERS,
    "characters:set_retired": MEMBERS,
    "characters:set_gm_notes": GM,
    "characters:list": MEMBERS,
    "characters:mine": MEMBERS,
    "characters:new": MEMBERS,
    "characters:real_dice": MEMBERS,
    "characters:remove_condition": MEMBERS,
    "characters:rename": MEMBERS,
    "characters:set_field": MEMBERS,
    "characters:sheet": MEMBERS,
    "chronicle:older": MEMBERS,
    "chronicle:page": MEMBERS,
    "chronicle:redo": GM,
    "chronicle:undo": MEMBERS,
    "clock:set": GM,
    "clock:step": GM,
    "combat:act": MEMBERS,
    "combat:add": GM,
    "combat:add_character": GM,
    "combat:add_foes": GM,
    "combat:choose": MEMBERS,
    "combat:delete": GM,
    "combat:fight": MEMBERS,
    "combat:inspect": MEMBERS,
    "combat:list": MEMBERS,
    "combat:new": GM,
    "combat:ping": GM,
    "combat:picture": MEMBERS,
    "display:link": GM,
    "display:make": GM,
    "display:revoke": GM,
    "display_picture": ANYONE,
    "display_screen": ANYONE,
    "display_stream": ANYONE,
    "house_rules:page": MEMBERS,
    "house_rules:reset": GM,
    "house_rules:set": GM,
    "inbox:older": MEMBERS,
    "inbox:page": MEMBERS,
    "inbox:read_all": MEMBERS,
    "inventory:add": MEMBERS,
    "inventory:catalogue": MEMBERS,
    "inventory:delete": MEMBERS,
    "inventory:delete_own": GM,
    "inventory:edit": MEMBERS,
    "inventory:give": MEMBERS,
    "inventory:item": MEMBERS,
    "inventory:merge": MEMBERS,
    "inventory:move": MEMBERS,
    "inventory:own_form": GM,
    "inventory:quantity": MEMBERS,
    "inventory:save_own": GM,
    "inventory:split": MEMBERS,
    "inventory:stash": MEMBERS,
    "inventory:use": MEMBERS,
    "inventory:wear": MEMBERS,
    "live": MEMBERS,
    "maps:align_picture": GM,
    "maps:choose": GM,
    "maps:delete": GM,
    "maps:duplicate": GM,
    "maps:editor": GM,
    "maps:go_without": GM,
    "maps:keep": GM,
    "maps:library": GM,
    "maps:new": GM,
    "maps:original": GM,
    "maps:paint": GM,
    "maps:remove_picture": GM,
    "maps:rename": GM,
    "maps:resize": GM,
    "maps:set_picture": GM,
    "maps:use": GM,
    "maps:use_blank": GM,
    "picture": MEMBERS,
    "recovery:add_threshold": GM,
    "recovery:adjust_drift": GM,
    "recovery:cancel_job": GM,
    "recovery:drift": MEMBERS,
    "recovery:drift_of": MEMBERS,
    "recovery:edit_job": GM,
    "recovery:remove_threshold": GM,
    "recovery:run_job": GM,
    "recovery:schedule": MEMBERS,
    "recovery:schedule_drift": GM,
    "recovery:schedule_rest": GM,
    "recovery:ask_rest": MEMBERS,
    "recovery:dismiss_rest": MEMBERS,
    "recovery:dreams": MEMBERS,
    "recovery:preview_rest": MEMBERS,
    "recovery:rest": MEMBERS,
    "recovery:take_rest": GM,
    "recovery:write_dream": MEMBERS,
    "roll": MEMBERS,
}

# A real value for each URL parameter. The key ("url name", "parameter") overrides it for one URL.
ARGUMENTS = {
    "campaign_id": lambda cast: cast.campaign.public_id,
    "member_id": lambda cast: cast.other_player.public_id,
    "invitation_id": lambda cast: cast.campaign.invitations.create().public_id,
    "token": lambda cast: cast.campaign.invitations.create().token,
    ("accounts:sign_in_by_link", "token"): lambda cast: sign_in_token(cast.stranger),
    "character_id": lambda cast: make_character(cast.player).public_id,
    "holder_id": lambda cast: make_character(cast.player).public_id,
    "battle_id": lambda cast: War(cast.gm).begin().id,
    "encounter_id": lambda cast: running_fight(cast).id,
    ("display_screen", "token"): lambda cast: make_link(cast.campaign).token,
    ("display_stream", "token"): lambda cast: make_link(cast.campaign).token,
    ("display_picture", "token"): lambda cast: (
        running_fight(cast) and make_link(cast.campaign).token
    ),
    "map_id": lambda cast: saved_map(cast.gm).public_id,
    "original_name": lambda cast: uploads.keep(cast.campaign, b"pixels", "maps"),
    "version": lambda cast: "old",
    "entry_id": lambda cast: chronicle_entry(cast).public_id,
    "before": lambda cast: chronicle_entry(cast).public_id,
    "notice_id": lambda cast: cast.gm.notices.create(text="A rest is due.").public_id,
    "picture_name": lambda cast: uploads.keep(cast.campaign, b"pixels"),
    "dream_id": lambda cast: "gone",
    "request_id": lambda cast: "gone",
    "job_id": lambda cast: scheduled_rest(cast.gm).public_id,
    "threshold_id": lambda cast: cast.campaign.threshold_set.create(name="Far", value=3).public_id,
    "uidb64": lambda cast: "MQ",
}


def sign_in_token(user):
    return SignInLink.objects.create(user=user).token


def running_fight(cast):
    make_character(cast.player)
    return Fight(cast.gm).start()


def chronicle_entry(cast):
    with changing(cast.gm) as change:
        change.tell("The wind rises.")
    return change.entry


def routes(resolver, namespace="", parameters=()):
    """Each URL's full name, with the names of its parameters."""
    for entry in resolver.url_patterns:
        found = (*parameters, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry, inner, found)
        else:
            yield f"{namespace}{entry.name}", found


ROUTES = dict(routes(get_resolver()))


@pytest.fixture
def cast(campaign, gm, co_gm, player, other_player, outsider, stranger):
    HostSettings.objects.create(open_sign_up=True)
    return SimpleNamespace(**locals())


def arguments(name, cast):
    return {key: (ARGUMENTS.get((name, key)) or ARGUMENTS[key])(cast) for key in ROUTES[name]}


def visit(client, method, url):
    """Make a request and take back whatever it changed."""
    with transaction.atomic():
        response = getattr(client, method)(url)
        transaction.set_rollback(True)
    return response


def test_the_table_knows_every_url():
    assert ROUTES.keys() == ACCESS.keys()


@pytest.mark.parametrize("name", sorted(ROUTES))
def test_only_the_right_people_get_in(name, cast, client_for):
    url = reverse(name, kwargs=arguments(name, cast))
    for who in sorted(ANYONE):
        client = Client() if who == "visitor" else client_for(getattr(cast, who))
        get, post = visit(client, "get", url), visit(client, "post", url)
        statuses = (get.status_code, post.status_code)
        if who in ACCESS[name]:
            assert get.status_code in (200, 204, 302, 405), who
            # An empty POST may well be refused, but it must not crash.
            assert post.status_code < 500, who
        elif who == "visitor":
            assert statuses == (302, 302)
            assert get.url.startswith(reverse("accounts:sign_in"))
            assert post.url.startswith(reverse("accounts:sign_in"))
        elif who not in MEMBERS and "campaign_id" in ROUTES[name]:
            assert statuses == (404, 404), who
            assert cast.campaign.name not in get.text
        else:
            assert statuses == (403, 403), who


@pytest.mark.parametrize("name", sorted(name for name in ROUTES if len(ROUTES[name]) > 1))
def test_an_id_that_names_nothing_is_no_crash(name, cast, client_for):
    ids = arguments(name, cast) | {ROUTES[name][-1]: "9" * 30}
    client = client_for(cast.gm)
    for method in ("get", "post"):
        assert visit(client, method, reverse(name, kwargs=ids)).status_code < 500
