"""What a combatant can do on their turn."""
