from django.http import Http404

from campaign.live.feeds import Feed, Regions, Viewer
from campaign.models import Campaign
from characters.inventory.feeds import draw_on_sheet
from characters.models import Character
from characters.sheet import advances, conditions, fields, harm, heading, ledger, story, table
from characters.sheet.page import Page

# Each region of templates/characters/sheet.html, to what draws it.
PARTS = {
    "sheet-heading": heading.draw,
    "sheet-harm": harm.draw,
    "sheet-conditions": conditions.draw,
    "sheet-ledger": ledger.draw,
    "sheet-fields": fields.draw,
    "sheet-story": story.draw,
    "sheet-gm-notes": story.draw_gm_notes,
    "sheet-advances": advances.draw,
    "sheet-gear": draw_on_sheet,
    "sheet-table": table.draw,
}


def find_character(campaign: Campaign, public_id: str) -> Character:
    characters = campaign.character_set.select_related("runner__user")
    character = None if "\0" in public_id else characters.filter(public_id=public_id).first()
    if character is None:
        raise Http404
    return character


class SheetFeed(Feed):
    name = "character"
    if_gone = "characters:list"

    def __init__(self, campaign: Campaign, subject: str) -> None:
        super().__init__(campaign, subject)
        self.character = find_character(campaign, subject)
        self.creature = self.character.creature()
        party = campaign.character_set.active().select_related("runner")
        self.party = list(party.defer("record", "biography", "gm_notes"))

    def shared(self, for_gm: bool) -> Regions:
        return self._draw(for_gm, may_edit=for_gm)

    def personal(self, viewer: Viewer) -> Regions:
        page = Page(self.character, self.creature, viewer.is_gm, editable=False)
        theirs = [one for one in self.party if viewer.is_gm or one.is_run_by(viewer)]
        regions: Regions = {
            "sheet-switch": page.render("switch", characters=theirs, viewer=viewer),
            "sheet-own-notes": story.draw_own_notes(page, viewer),
        }
        if not viewer.is_gm and self.character.is_run_by(viewer):
            # The one player who runs it gets the parts again, to edit.
            regions |= self._draw(for_gm=False, may_edit=True)
        return regions

    def _draw(self, for_gm: bool, may_edit: bool) -> Regions:
        editable = may_edit and not self.campaign.is_archived
        page = Page(self.character, self.creature, for_gm, editable)
        return {region: draw(page) for region, draw in PARTS.items()}
