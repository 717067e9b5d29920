"""Taking data out of Turnkeeper and bringing it in: see docs/your-data.md."""
