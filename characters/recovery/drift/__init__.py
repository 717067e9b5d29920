"""The ledger that a game names in `Game.ledger`, such as Drift."""

from characters.recovery.drift.ledger import book, values

__all__ = ["book", "values"]
