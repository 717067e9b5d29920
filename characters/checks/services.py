"""Rolling and calling for checks. What changes things runs inside the caller's `changing` block."""

from collections.abc import Iterable, Mapping, Sequence

from campaign.chronicle.changes import Change
from campaign.chronicle.models import TRAY_SCOPE
from campaign.pools.services import pools_of, save_pools
from characters import fighting
from characters.checks.models import Call
from characters.models import Character
from rulesets.core.checks import Check, Checks
from rulesets.core.combatant import Seat
from rulesets.core.dice import RandomDice
from rulesets.core.engine import Command, read_choice
from rulesets.core.events import Event, Report, listed
from rulesets.core.inputs import in_words, read_inputs
from rulesets.core.refusal import Refusal, Stale

MOST_OPEN_CALLS = 6


def checks_of(character: Character, for_gm: bool) -> Checks:
    """What they can roll, on a working copy of their sheet."""
    campaign = character.campaign
    return campaign.rules.checks_of(
        character.creature(), Seat(for_gm), campaign.house_rules, RandomDice()
    )


def callable_checks(characters: Iterable[Character]) -> dict[str, Check]:
    """By key, each check that is on any of these sheets and that the GM can ask for."""
    return {
        check.key: check
        for character in characters
        for check in checks_of(character, for_gm=True).offered()
        if check.can_be_called
    }


def find_check(character: Character, for_gm: bool, key: str, call: Call | None) -> Check:
    checks = checks_of(character, for_gm)
    if call is None:
        return checks.find(key)
    if not call.awaits(character.public_id):
        raise Stale(f"This check isn’t waiting for {character.name} any more.")
    check = checks.asked_for(call.check_key)
    check.called = call.as_terms()
    return check


def roll(change: Change, character: Character, wanted: Command, call: Call | None = None) -> None:
    for_gm = change.member is None or change.member.is_gm
    check = find_check(character, for_gm, wanted.option, call)
    if (refusal := check.refusal()) and not (wanted.waive and for_gm):
        raise Refusal(refusal)
    untouched = check.actor.model_copy(deep=True)
    check.scene.pools = pools_of(change.campaign)
    check.perform(read_choice(check, wanted))
    save_pools(change, check.scene.pools)
    change.report(*check.scene.reports)
    change.subject(character)
    if call and check.verdict:
        call.results[character.public_id] = check.verdict.model_dump()
    if check.actor != untouched:
        character.store(check.actor)
    elif call is None:
        # With the sheet unchanged it is a roll like the tray's, which a fight's log shows too.
        change.scope = TRAY_SCOPE
    for cue in check.scene.cues:
        fighting.notice(change, character, cue)


def call_for(
    change: Change,
    characters: Sequence[Character],
    key: str,
    raw_terms: Mapping[str, str],
    secret: bool = False,
    reason: str = "",
) -> Call:
    check = callable_checks(Character.objects.active().filter(campaign=change.campaign)).get(key)
    if check is None:
        raise Refusal("Choose one of the checks offered.")
    terms = read_inputs(check.terms(), raw_terms)
    terms_text = ", ".join(
        f"{term.label} {in_words(term, terms[term.key])}"
        for term in check.terms()
        if terms[term.key]
    )
    _make_room(change)
    call = Call(
        check_key=key,
        label=check.label,
        reason=reason,
        terms=terms,
        terms_text=terms_text,
        secret=secret and bool(terms_text),
        asked=[character.public_id for character in characters],
    )
    change.add(call)
    names = listed([character.name for character in characters])

    def announcement(with_terms: bool) -> Event:
        against = f" at {terms_text}" if with_terms and terms_text else ""
        text = f"{change.actor_name} asks {names} to roll {check.label}{against}."
        return Event(kind="call", text=f"{text} {reason}".strip())

    change.report(Report(gm=announcement(True), players=announcement(not secret)))
    return call


def close(change: Change, call: Call) -> None:
    call.deleted = True
    if call.is_answered:
        change.tell(f"The results of the {call.label} check are put away.", secret=True)
    else:
        change.tell(f"The call for {call.label} is withdrawn.")


def _make_room(change: Change) -> None:
    """A new call takes the place of those that everyone has answered."""
    calls = change.load_all(Call.objects)
    for call in calls:
        call.deleted = call.is_answered
    if sum(not call.deleted for call in calls) >= MOST_OPEN_CALLS:
        raise Refusal(f"{MOST_OPEN_CALLS} checks are still waiting for rolls. Withdraw one first.")
