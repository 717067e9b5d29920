from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from campaign.access import for_gm
from campaign.chronicle.changes import changing
from campaign.chronicle.commands import command
from campaign.ids import new_public_id
from campaign.models import Member
from combat.board.models import Ping
from combat.table import look_at
from rulesets.core.ground.hexmap import HexMap
from rulesets.core.refusal import Refusal

BETWEEN_PINGS = timedelta(seconds=1)


@for_gm
@command
def ping(request: HttpRequest, member: Member, encounter_id: str) -> None:
    table = look_at(member.campaign, encounter_id)
    ground, spot, now = table.fight.ground, request.POST.get("hex"), timezone.now()
    if not isinstance(ground, HexMap) or all(spot != each.key for each in ground.terrain.hexes()):
        raise Refusal("That hex isn't on the map.")
    # It leaves no entry, but two pings at once take turns, and every screen hears of it.
    with changing(member):
        if Ping.objects.filter(encounter=table.encounter, sent_at__gt=now - BETWEEN_PINGS).exists():
            raise Refusal("One ping a second is the most.")
        latest = {"stamp": new_public_id(), "spot": spot, "sent_at": now}
        Ping.objects.update_or_create(encounter=table.encounter, defaults=latest)
