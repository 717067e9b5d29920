"""A guard round the undo or redo of a step that came from a file."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError
from django.db.models import JSONField

from campaign.chronicle.changes import Change
from campaign.chronicle.models import Entry, Subject
from campaign.house_rules.models import Rulebook
from campaign.models import Campaign
from rulesets.core.refusal import Refusal
from turnkeeper.archive import contents
from turnkeeper.archive.soundness import require_sound_campaign, require_sound_records
from turnkeeper.archive.untrusted import Damaged, reading
from turnkeeper.archive.values import reader

CANNOT_RESTORE = "That imported step no longer fits the campaign. Set it right by hand."


@contextmanager
def guard_imported_step(change: Change, entry: Entry) -> Iterator[None]:
    """What an imported step puts back can be judged only once it is in place."""
    campaign = change.campaign
    # An import ends with the one entry whose subject is the campaign itself.
    if not Subject.objects.filter(record_id=campaign.public_id, entry_id__gt=entry.pk).exists():
        yield
        return
    try:
        yield
    except (Refusal, OperationalError):
        raise
    except Exception:
        raise Refusal(CANNOT_RESTORE) from None
    change.save()
    current = Campaign.objects.get(pk=campaign.pk)
    touched = {(delta["model"], delta["record_id"]) for delta in entry.deltas}
    try:
        with reading("a step"):
            models = contents.carried()
            rows = (models[label]._base_manager.filter(public_id=key) for label, key in touched)
            records = [record for found in rows for record in found]
            for record in records:
                for name, field in contents.fields(type(record)).items():
                    if isinstance(field, JSONField):
                        reader(field)(getattr(record, name))
        if any(isinstance(record, Rulebook) for record in records):
            require_sound_campaign(current)
        else:
            require_sound_records(current, records)
    except Damaged:
        raise Refusal(CANNOT_RESTORE) from None
