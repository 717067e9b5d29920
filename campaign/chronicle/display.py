"""Entries and Undo buttons as HTML, for feeds."""

from collections.abc import Iterable

from django.core.cache.backends.locmem import LocMemCache
from django.template.loader import render_to_string

from campaign.chronicle.models import TRAY_SCOPE, Entry
from campaign.chronicle.undo import next_redo, next_undo, offered_to_player
from campaign.live.feeds import Viewer
from campaign.models import Campaign

# An update would otherwise render a whole log again to learn that one row is new.
_rendered = LocMemCache("chronicle-rows", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 8000}})


def scope_rows(
    campaign: Campaign, scope: str, for_gm: bool, limit: int = 30, ended: bool = False
) -> dict[str, str]:
    """A scope's newest entries, newest first, with the tray's rolls from while it ran."""
    readable = campaign.entries.readable(for_gm).defer("deltas").order_by("-id")
    entries = list(readable.filter(scope=scope)[:limit])
    if entries and scope != TRAY_SCOPE:
        rolls = readable.filter(scope=TRAY_SCOPE, pk__gt=entries[-1].pk)
        if ended:
            rolls = rolls.filter(pk__lt=entries[0].pk)
        entries = sorted([*entries, *rolls[:limit]], key=lambda entry: -entry.pk)[:limit]
    return entry_rows(entries, for_gm)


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
    buttons = [
        {"verb": verb, "entry": entry, "summary": entry.summary(viewer.is_gm) if entry else ""}
        for verb, entry in steps.items()
    ]
    context = {"campaign": campaign, "buttons": buttons}
    return render_to_string("chronicle/undo_buttons.html", context)


def _row(row_id: str, entry: Entry, for_gm: bool, buttons: bool) -> str:
    def render() -> str:
        context = {
            "row_id": row_id,
            "entry": entry,
            "events": entry.events(for_gm),
            "verb": {"done": "undo", "undone": "redo"}.get(entry.state) if buttons else None,
        }
        return render_to_string("chronicle/entry.html", context).strip()

    return str(_rendered.get_or_set(f"{row_id}:{entry.state}:{for_gm}:{buttons}", render))
