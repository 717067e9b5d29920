"""Metanoia: pools of mixed dice, Tempo and responses, and zones in place of a map."""
