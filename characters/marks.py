"""An item's key can be used again once it is gone. Its mark can't, so a stale click misses."""

from campaign.ids import new_public_id
from rulesets.core.stored import Json


def marked(gear: Json) -> Json:
    """Saved gear, with a random mark on each item that is new. The rules can't make one."""
    return {key: item | {"mark": item.get("mark") or new_public_id()} for key, item in gear.items()}
