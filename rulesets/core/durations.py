"""Lengths of world time, in seconds."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def span(seconds: int) -> str:
    """A length of time in short: "2 days 3 h", "10 min", "40 s"."""
    parts = []
    for size, unit in ((DAY, "day"), (HOUR, "h"), (MINUTE, "min"), (1, "s")):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}{'s' if size == DAY and count > 1 else ''}")
    return " ".join(parts) or "no time"
