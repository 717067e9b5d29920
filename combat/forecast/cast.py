"""Who was in a forecast, kept beside it so that a page needn't load its snapshot."""

from collections import Counter
from typing import Any, Self

from pydantic import BaseModel

from combat.names import stem
from rulesets.core.events import some
from rulesets.core.scene import Scene


class Cast(BaseModel):
    # What was supposed: as the form sent it, and in words.
    wishes: dict[str, Any]
    what_ifs: list[str]
    # Ids, in joining order, with names.
    party: list[tuple[str, str]]
    # Those of the party whom every player knows.
    characters: list[str]
    foes: list[str]
    has_hidden_foes: bool
    # The rest that was supposed, as a sentence names it.
    rest: str
    # What the game calls the track that fights are about.
    track: str

    @classmethod
    def of(cls, scene: Scene[Any], wishes: dict[str, Any], what_ifs: list[str], rest: str) -> Self:
        party = [one for one in scene.combatants if not (one.is_foe or one.is_dead)]
        foes = Counter(stem(one.name) for one in scene.combatants if one.is_foe and one.can_fight)
        track = party[0].tracks()[0]
        return cls(
            wishes={name: value for name, value in wishes.items() if value},
            what_ifs=what_ifs,
            party=[(one.id, one.name) for one in party],
            characters=[one.id for one in party if one.is_character],
            foes=[some(name, count) for name, count in foes.items()],
            has_hidden_foes=any(one.hidden for one in scene.combatants),
            rest=rest,
            track=track.harm_label,
        )
