"""Making encounters and filling them."""

import re
from collections.abc import Iterable
from typing import Any

from campaign.chronicle.changes import Change
from campaign.ids import new_public_id
from characters.models import Character
from combat.models import UNDER_WAY, Encounter
from combat.table import Table
from rulesets.core.combatant import Side
from rulesets.core.creature import Creature
from rulesets.core.groups import NEAR
from rulesets.core.refusal import Refusal
from rulesets.core.roster import join


def prepare_encounter(change: Change, name: str) -> Encounter:
    state, _ = change.campaign.rules.new_fight().save()
    change.tell(f"A fight is prepared: {name}.", secret=True, kind="phase")
    return change.add(Encounter(name=name, state=state))


def delete_encounter(change: Change, encounter_id: str) -> None:
    encounter = change.load(Encounter.objects, public_id=encounter_id)
    if encounter.phase in UNDER_WAY:
        raise Refusal(f"{encounter.name} is under way. End it first.")
    encounter.deleted = True
    change.tell(f"{encounter.name} is deleted.", secret=True)


def bring_characters(table: Table, characters: Iterable[Character]) -> None:
    newcomers = []
    for character in characters:
        key = character.public_id
        table.characters[key] = character
        newcomers.append(
            table.game.enlist(character.creature(), key, Side.PARTY, is_character=True)
        )
    join(table.scene, newcomers)


def bring_copies(
    table: Table,
    creature: Creature,
    count: int,
    side: Side = Side.FOES,
    gap: int = NEAR,
    alias: str = "",
    **settings: Any,
) -> None:
    """Add copies of a creature, numbered on from any of its name that are already there."""
    present = table.scene.combatants
    names = _numbered(creature.name, count, [combatant.name for combatant in present])
    # An alias is numbered by what players can see, or its number would count the hidden.
    seen = [combatant.name_for(gm=False) for combatant in present if not combatant.hidden]
    aliases = _numbered(alias, count, seen) if alias else [""] * count
    newcomers = [
        table.game.enlist(creature, new_public_id(), side, name=name, alias=known_as, **settings)
        for name, known_as in zip(names, aliases, strict=True)
    ]
    join(table.scene, newcomers, gap)


def _numbered(name: str, count: int, taken: list[str]) -> list[str]:
    pattern = re.compile(rf"{re.escape(name)}(?: (\d{{1,4}}))?", re.IGNORECASE)
    last = max(
        (int(match[1] or 1) for other in taken if (match := pattern.fullmatch(other))), default=0
    )
    if count == 1 and last == 0:
        return [name]
    return [f"{name} {last + number}" for number in range(1, count + 1)]
