"""Changes to characters. Each runs inside the caller's `changing` block."""

from collections.abc import Mapping

from campaign.chronicle.changes import Change
from campaign.models import Member
from characters.models import Character
from rulesets.core.inputs import Value


def create_character(
    change: Change,
    name: str,
    values: Mapping[str, Value],
    runner: Member | None = None,
    kind: str = Character.Kind.PLAYER,
) -> Character:
    """`values` are the game's essentials by key; those left out keep their defaults."""
    creature = change.campaign.rules.creature(name=name)
    creature.set_essentials(values)
    character = Character(campaign=change.campaign, kind=kind, runner=runner)
    character.store(creature)
    change.add(character)
    change.tell(f"{name} joins the party.")
    return character
