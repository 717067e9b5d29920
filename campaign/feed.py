"""Who is at the table, live."""

from django.template.loader import render_to_string

from campaign.live.feeds import Feed, Regions, Viewer
from campaign.models import Campaign
from campaign.services import may_remove


class MembersFeed(Feed):
    name = "members"

    def __init__(self, campaign: Campaign, subject: str) -> None:
        super().__init__(campaign, subject)
        self.seats = list(campaign.members.select_related("user"))

    def personal(self, viewer: Viewer) -> Regions:
        return self.listing(viewer, with_buttons=not viewer.borrowed)

    def listing(self, viewer: Viewer, with_buttons: bool) -> Regions:
        member = next((seat for seat in self.seats if seat.public_id == viewer.member_id), None)
        context = {
            "campaign": self.campaign,
            "member": member,
            "with_buttons": with_buttons,
            "seats": [(seat, member and may_remove(member, seat)) for seat in self.seats],
        }
        return {"seats": render_to_string("campaign/seats.html", context)}
