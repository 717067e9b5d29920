"""The open calls, in a strip under the bar of every campaign page."""

from django.template.loader import render_to_string

from campaign.live.feeds import Feed, Regions, Viewer
from campaign.models import Campaign
from characters.checks.models import Call
from characters.models import Character


class CallsFeed(Feed):
    name = "calls"

    def __init__(self, campaign: Campaign, subject: str) -> None:
        super().__init__(campaign, subject)
        calls = [] if campaign.is_archived else list(Call.objects.filter(campaign=campaign))
        ids = {character_id for call in calls for character_id in call.asked}
        active = Character.objects.active().select_related("runner")
        characters = list(active.filter(campaign=campaign, public_id__in=ids))
        self.calls: list[tuple[Call, list[Character]]] = [
            (call, [one for one in characters if one.public_id in call.asked]) for call in calls
        ]

    def shared(self, for_gm: bool) -> Regions:
        if not for_gm:
            return {"calls": {}}
        rows: dict[str, str] = {}
        for call, asked in self.calls:
            rollers = [(one, call.verdict(one.public_id)) for one in asked]
            rows |= self._row("gm", call, call=call, rollers=rollers)
        return {"calls": rows}

    def personal(self, viewer: Viewer) -> Regions:
        if viewer.is_gm:
            return {}
        rows: dict[str, str] = {}
        for call, asked in self.calls:
            if own := [
                one for one in asked if one.is_run_by(viewer) and call.awaits(one.public_id)
            ]:
                terms = "" if call.secret else call.terms_text
                rows |= self._row("player", call, reason=call.reason, terms=terms, rollers=own)
        return {"calls": rows}

    def _row(self, reader: str, call: Call, /, **context: object) -> dict[str, str]:
        context |= {"campaign": self.campaign, "call_id": call.public_id, "label": call.label}
        html = render_to_string(f"checks/call_{reader}.html", context)
        return {f"call-{call.public_id}": html.strip()}
