"""Entries and Undo buttons as HTML, for feeds."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.template.loader import render_to_string

from campaign.chronicle.models import TRAY_SCOPE, Entry
from campaign.chronicle.undo import next_redo, next_undo, offered_to_player
from campaign.live.feeds import Viewer
from campaign.live.rendering import render_plain, rendered
from campaign.models import Campaign


class Line(NamedTuple):
    """Enough of an entry to find its row, if that has been rendered before."""

    pk: int
    public_id: str
    state: str
    secret: bool
    scope: str
    actor_id: str | None


class Log:
    """A scope's newest entries, with the tray's rolls from while it ran. It serves one update."""

    def __init__(
        self, campaign: Campaign, scope: str, limit: int = 30, ended: bool = False
    ) -> None:
        self.campaign, self.scope, self.limit, self.ended = campaign, scope, limit, ended
        self._entries: dict[int, Entry] = {}

    def rows(self, for_gm: bool) -> dict[str, str]:
        """Keyed rows, newest first."""
        lines = {f"entry-{line.public_id}": line for line in self._lines(for_gm)}
        rows = {key: rendered.get((key, line.state, for_gm, False)) for key, line in lines.items()}
        unknown = {lines[key].pk for key, html in rows.items() if html is None}
        if unloaded := unknown - self._entries.keys():
            self._entries |= Entry.objects.defer("deltas").in_bulk(unloaded)
        return {
            key: html or _row(key, self._entries[lines[key].pk], for_gm, buttons=False)
            for key, html in rows.items()
        }

    def undo_buttons(self, viewer: Viewer) -> str:
        """As the function does, but with no query for the players whose step it plainly isn't."""
        if not viewer.is_gm:
            own = (line for line in self._players_lines if line.scope == self.scope)
            last = next((line for line in own if line.state == Entry.State.DONE), None)
            if last and last.actor_id != viewer.member_id:
                return _buttons(self.campaign, {"undo": None}, for_gm=False)
        return undo_buttons(self.campaign, self.scope, viewer)

    def _lines(self, for_gm: bool) -> list[Line]:
        return self._gms_lines if for_gm else self._players_lines

    @cached_property
    def _gms_lines(self) -> list[Line]:
        return self._newest(self.campaign.entries.all())

    @cached_property
    def _players_lines(self) -> list[Line]:
        if any(line.secret for line in self._gms_lines):
            return self._newest(self.campaign.entries.readable(for_gm=False))
        return self._gms_lines

    def _newest(self, entries: QuerySet[Entry]) -> list[Line]:
        fields = ("pk", "public_id", "state", "secret", "scope", "actor__public_id")
        values = entries.order_by("-id").values_list(*fields)
        lines = [Line(*each) for each in values.filter(scope=self.scope)[: self.limit]]
        if lines and self.scope != TRAY_SCOPE:
            rolls = values.filter(scope=TRAY_SCOPE, pk__gt=lines[-1].pk)
            if self.ended:
                rolls = rolls.filter(pk__lt=lines[0].pk)
            lines += [Line(*each) for each in rolls[: self.limit]]
        return sorted(lines, key=lambda line: -line.pk)[: self.limit]


def scope_rows(
    campaign: Campaign, scope: str, for_gm: bool, limit: int = 30, ended: bool = False
) -> dict[str, str]:
    return Log(campaign, scope, limit, ended).rows(for_gm)


def entry_rows(
    entries: Iterable[Entry], for_gm: bool, buttons: bool = False, prefix: str = "entry"
) -> dict[str, str]:
    """Keyed rows. A page that lists an entry twice needs a second `prefix` for the ids."""
    rows = {f"{prefix}-{entry.public_id}": entry for entry in entries}
    return {row_id: _row(row_id, entry, for_gm, buttons) for row_id, entry in rows.items()}


def undo_buttons(campaign: Campaign, scope: str, viewer: Viewer) -> str:
    """A viewer's Undo for a scope, and a GM's Redo, each naming the entry that it acts on."""
    if viewer.is_gm:
        steps = {"undo": next_undo(campaign, scope), "redo": next_redo(campaign, scope)}
    else:
        steps = {"undo": offered_to_player(campaign, scope, viewer.member_id)}
    return _buttons(campaign, steps, viewer.is_gm)


def _buttons(campaign: Campaign, steps: dict[str, Entry | None], for_gm: bool) -> str:
    buttons = [
        {"verb": verb, "entry": {"public_id": entry.public_id}, "summary": entry.summary(for_gm)}
        if entry
        else {"verb": verb}
        for verb, entry in steps.items()
    ]
    return render_plain(
        "chronicle/undo_buttons.html", campaign={"public_id": campaign.public_id}, buttons=buttons
    )


def _row(row_id: str, entry: Entry, for_gm: bool, buttons: bool) -> str:
    key = (row_id, entry.state, for_gm, buttons)
    if (html := rendered.get(key)) is None:
        context = {
            "row_id": row_id,
            "entry": entry,
            "events": entry.events(for_gm),
            "verb": {"done": "undo", "undone": "redo"}.get(entry.state) if buttons else None,
        }
        html = render_to_string("chronicle/entry.html", context).strip()
        rendered.put(key, html)
    return html
