"""Combat Tokens: players hand the turn on, and the GM pays to cut in."""
