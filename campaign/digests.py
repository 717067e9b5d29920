from hashlib import blake2s


def digest(*facts: object) -> str:
    """Stands for what a page showed. It comes back with the form, and shows up a rival's edit."""
    return blake2s(repr(facts).encode(), digest_size=12).hexdigest()
