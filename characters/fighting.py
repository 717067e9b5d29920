"""What sheets need to know of fights. The combat app, which sits above them, answers."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from characters.models import Character


class Fights(Protocol):
    def engages(self, character: "Character") -> bool:
        """Whether the character is in a fight that is running or paused."""


_fights: Fights


def register(fights: Fights) -> None:
    global _fights
    _fights = fights


def is_fighting(character: "Character") -> bool:
    return _fights.engages(character)
