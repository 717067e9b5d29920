from django.http import Http404

from campaign.live.feeds import Feed, Regions, Viewer
from campaign.models import Campaign
from characters.sheet import conditions, fields, harm, heading, table
from characters.sheet.page import Page

# Each region of templates/characters/sheet.html, to what draws it.
PARTS = {
    "sheet-heading": heading.draw,
    "sheet-harm": harm.draw,
    "sheet-conditions": conditions.draw,
    "sheet-fields": fields.draw,
    "sheet-table": table.draw,
}


class SheetFeed(Feed):
    name = "character"
    if_gone = "characters:list"

    def __init__(self, campaign: Campaign, subject: str) -> None:
        super().__init__(campaign, subject)
        characters = campaign.character_set.select_related("runner__user")
        character = None if "\0" in subject else characters.filter(public_id=subject).first()
        if character is None:
            raise Http404
        self.character = character
        self.creature = character.creature()

    def shared(self, for_gm: bool) -> Regions:
        return self._draw(for_gm, may_edit=for_gm)

    def personal(self, viewer: Viewer) -> Regions:
        """The one player who runs it gets the parts again, to edit."""
        if viewer.is_gm or not self.character.is_run_by(viewer):
            return {}
        return self._draw(for_gm=False, may_edit=True)

    def _draw(self, for_gm: bool, may_edit: bool) -> Regions:
        editable = may_edit and not self.campaign.is_archived
        page = Page(self.character, self.creature, for_gm, editable)
        return {region: draw(page) for region, draw in PARTS.items()}
