import logging


class HideTokens(logging.Filter):
    """Log a failed request by its URL pattern, since its path may hold a token that signs in."""

    def filter(self, record: logging.LogRecord) -> bool:
        if path := getattr(getattr(record, "request", None), "path", None):
            match = record.request.resolver_match  # type: ignore[attr-defined]
            pattern = f"/{match.route}" if match else "(path withheld)"
            record.msg, record.args = record.getMessage().replace(path, pattern), ()
        return True
