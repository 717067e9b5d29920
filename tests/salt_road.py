from campaign.accounts.models import User
from campaign.services import start_campaign
from turnkeeper.demo import GAME, build_salt_road


def salt_road():
    """The demo's main campaign alone, which is quicker to make. Returns its running fight."""
    gm, player = (
        User.objects.create_user(f"demo-{seat}", display_name=f"Demo {seat}")
        for seat in ("GM", "Player")
    )
    campaign = start_campaign(gm, "The Salt Road", GAME)
    return build_salt_road(campaign.members.get(), campaign.members.create(user=player))
