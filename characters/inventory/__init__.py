"""Gear on sheets, the party's stash and the campaign's own items."""
