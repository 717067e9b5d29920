"""How many campaigns, members and invitations there may be. docs/limits.md lists every limit."""

from django.core.exceptions import PermissionDenied

from campaign.accounts.models import User
from campaign.models import Campaign

MOST_CAMPAIGNS = 200
MOST_MEMBERS = 100
MOST_INVITATIONS = 50


def require_room_for_a_campaign(user: User) -> None:
    if user.memberships.count() >= MOST_CAMPAIGNS:
        raise PermissionDenied(
            f"An account can be in {MOST_CAMPAIGNS} campaigns at most. Leave or delete one first."
        )


def require_room_for_a_member(campaign: Campaign) -> None:
    if campaign.members.count() >= MOST_MEMBERS:
        raise PermissionDenied(f"This campaign is full: it has {MOST_MEMBERS} members.")


def require_room_for_an_invitation(campaign: Campaign) -> None:
    if campaign.invitations.count() >= MOST_INVITATIONS:
        raise PermissionDenied(
            f"A campaign can have {MOST_INVITATIONS} invitation links at most. Revoke one first."
        )
