import secrets
import string

PUBLIC_ID_LENGTH = 12
_ALPHABET = string.ascii_lowercase + string.digits


def new_public_id() -> str:
    """An id for URLs and pages, which tells nothing of how many rows there are or their order."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(PUBLIC_ID_LENGTH))


def new_token() -> str:
    """The secret in a link that lets its holder in."""
    return secrets.token_urlsafe(18)
