"""The counts that a table shares in and between fights, in a game that has them."""
