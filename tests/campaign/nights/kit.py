from datetime import datetime

from django.urls import reverse

from campaign.chronicle.changes import changing
from campaign.nights import planning, playing
from campaign.nights.rhythm import Rhythm

HTMX = {"HX-Request": "true"}


def planned(
    gm, first="2027-03-07 14:00", zone="America/New_York", repeat="once", count=1, **details
):
    rhythm = Rhythm(datetime.fromisoformat(first), zone, repeat)
    with changing(gm) as change:
        return planning.schedule(change, planning.Details(**details), rhythm, count)


def started(gm):
    with changing(gm) as change:
        return playing.start(change)


def url(name, member, night=None):
    ids = [member.campaign.public_id, *([night.public_id] if night else [])]
    return reverse(f"nights:{name}", args=ids)
