"""The newest entry of a campaign's chronicle."""


def last_entry(campaign):
    return campaign.entries.latest("pk")


def last_step(campaign):
    """Its id, as undo and redo take it."""
    return last_entry(campaign).public_id
