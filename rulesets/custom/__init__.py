"""A game that the GM defines in forms: stats, tracks, conditions, rolls, rests and an order."""
