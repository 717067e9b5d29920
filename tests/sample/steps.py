from campaign.chronicle.changes import changing
from tests.sample.models import Pawn


def add_pawn(member, name="Ash", **fields):
    with changing(member) as change:
        pawn = change.add(Pawn(name=name, **fields))
        change.tell(f"{name} arrives.")
    return pawn


def step(member, pawn, text="A step.", *, scope="", secret=False, final=False, **values):
    """Set some of a pawn's fields, and return the entry."""
    with changing(member) as change:
        loaded = change.load(Pawn.objects, pk=pawn.pk)
        for name, value in values.items():
            setattr(loaded, name, value)
        change.scope, change.final = scope, final
        change.tell(text, secret=secret)
    return change.entry


def say(member, event, *, scope="", secret=False):
    with changing(member) as change:
        change.scope = scope
        change.tell(event, secret=secret)
    return change.entry


def now(pawn):
    return Pawn.all_objects.get(pk=pawn.pk)


def page_of(pawn):
    return f"{pawn.campaign.get_absolute_url()}pawn/{pawn.public_id}/"
