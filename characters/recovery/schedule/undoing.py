from collections.abc import Iterator
from contextlib import contextmanager

from campaign.chronicle.changes import Change
from campaign.chronicle.models import Entry
from characters.recovery.models import Job, Run
from rulesets.core.refusal import Refusal


@contextmanager
def keep_timing_that_ran(change: Change, entry: Entry) -> Iterator[None]:
    """The other timing would catch up on the days that this one has already served."""
    retimed = [
        delta["record_id"]
        for delta in entry.deltas
        if (delta["model"], delta["path"]) == (Job._meta.label, ["series"])
    ]
    if Run.objects.filter(job__public_id__in=retimed, ran_at__gt=entry.created_at).exists():
        raise Refusal("That has run since its time was changed. Edit its time instead.")
    yield
