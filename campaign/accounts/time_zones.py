"""Times are stored in UTC and shown in each user's own zone."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from campaign.accounts.models import User


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(known_zones())]


class TimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if isinstance(request.user, User) and request.user.time_zone in known_zones():
            timezone.activate(request.user.time_zone)
        else:
            timezone.deactivate()
