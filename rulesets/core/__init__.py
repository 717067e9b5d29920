"""What every game shares: dice, fights, steps and turn orders."""
