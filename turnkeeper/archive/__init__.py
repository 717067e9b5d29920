"""Taking data out of Turnkeeper and bringing it in: see docs/reference/files.md."""
