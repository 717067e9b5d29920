"""What the forms have in common: one save for each request."""

from collections.abc import Callable

from django.forms import BaseForm
from django.http import HttpRequest

from campaign.chronicle.changes import AlreadyDone, Change, changing
from campaign.chronicle.commands import request_key
from campaign.models import Member
from rulesets.core.refusal import Refusal


def saved(
    request: HttpRequest, member: Member, form: BaseForm, save: Callable[[Change], object]
) -> bool:
    """Whether the form was valid and is saved. A refusal becomes one of its errors."""
    if not form.is_valid():
        return False
    try:
        with changing(member, request_key(request)) as change:
            save(change)
    except AlreadyDone:
        pass
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return not form.errors
