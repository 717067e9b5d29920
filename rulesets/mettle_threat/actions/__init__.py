"""What someone can do in a fight."""
