"""A player asks for a rest, and the GM answers."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.urls import reverse

from campaign.chronicle.changes import Change
from campaign.inbox.services import notify
from campaign.models import Member
from characters.models import Character
from characters.recovery.models import RestRequest
from rulesets.core.events import listed
from rulesets.core.refusal import Refusal
from rulesets.core.rests import Rest


def ask(
    change: Change,
    asker: Member,
    rest: Rest[Any],
    campers: Mapping[Character, Mapping[str, str]],
    note: str = "",
) -> None:
    """A member has one request at a time, so this replaces any earlier one."""
    if not any(character.runner_id == asker.pk for character in campers):
        raise Refusal("Include a character that you run.")
    answers = {character.public_id: dict(given) for character, given in campers.items()}
    for earlier in change.load_all(RestRequest.objects.filter(asker=asker)):
        if (earlier.rest_key, earlier.campers, earlier.note) == (rest.key, answers, note):
            return
        earlier.deleted = True
    change.add(RestRequest(asker=asker, rest_key=rest.key, campers=answers, note=note))
    text = f"{asker.name} asks for {rest.phrase} for {listed(one.name for one in campers)}."
    change.tell(text)
    gms = [member for member in change.campaign.members.all() if member.is_gm]
    notify(change, gms, text, _camp_url(change))


def grant(change: Change, request: RestRequest, rest: Rest[Any]) -> None:
    request.deleted = True
    notify(change, [request.asker], f"Your request is granted: {rest.phrase}.", _camp_url(change))


def grant_matching(change: Change, rest: Rest[Any], rested: Iterable[Character]) -> None:
    """Close the requests for this rest or a shorter one, however it came about."""
    ids, campaign = {character.public_id for character in rested}, change.campaign
    rules, rests = campaign.rules_in_force, campaign.rules.rests.values()
    shorter = [other.key for other in rests if other.seconds(rules) < rest.seconds(rules)]
    for request in change.load_all(RestRequest.objects.filter(rest_key__in=[rest.key, *shorter])):
        if not request.deleted and request.campers.keys() <= ids:
            grant(change, request, rest)


def dismiss(change: Change, member: Member, request: RestRequest) -> None:
    """A GM declines it, or its asker withdraws it."""
    rest = change.campaign.rules.rest(request.rest_key)
    phrase = rest.phrase if rest else "a rest"
    if request.asker_id == member.pk:
        change.tell(f"{member.name} no longer asks for {phrase}.")
    elif member.is_gm:
        change.tell(f"{member.name} declines {request.asker.name}’s request for {phrase}.")
        text = f"Your request for {phrase} is declined."
        notify(change, [request.asker], text, _camp_url(change))
    else:
        raise Refusal(f"Only {request.asker.name} can withdraw that request.")
    request.deleted = True


def _camp_url(change: Change) -> str:
    return reverse("recovery:rest", args=[change.campaign.public_id])
