"""Reaching a campaign's one stash."""

from campaign.chronicle.changes import Change
from campaign.models import Campaign
from characters.inventory.models import Stash


def load_stash(change: Change) -> Stash:
    # Not `change.add`: undoing the first deposit would then delete the stash, with all later ones.
    Stash.objects.get_or_create(campaign=change.campaign)
    return change.load(Stash.objects)


def stash_of(campaign: Campaign) -> Stash:
    """For reading only. Before its first use it is an empty one, not saved."""
    return campaign.stash_set.first() or Stash(campaign=campaign)
