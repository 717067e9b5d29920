"""Reading the item form, which serves a held item and a catalogue's alike."""

from django.http import QueryDict

from campaign.answers import raw_values
from rulesets.core.inputs import Input, Value, in_words, read_inputs
from rulesets.core.refusal import Stale


def read_item_form(data: QueryDict, fields: list[Input]) -> dict[str, Value]:
    """A field left as the form showed it keeps its present value, so two edits can both hold."""
    values = read_inputs(fields, raw_values(data))
    for field in fields:
        seen, typed = data.get(f"seen.{field.key}"), values[field.key]
        has_rival = seen not in (None, str(field.default)) and typed != field.default
        if seen == str(typed):
            values[field.key] = field.default
        elif has_rival and "overwrite" not in data:
            theirs = in_words(field, field.default)
            raise Stale(f"Someone has just changed {field.label} to “{theirs}”.")
    return values
