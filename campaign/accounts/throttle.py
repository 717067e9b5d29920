"""How django-axes counts failed sign-ins, and what it shows after too many."""

from math import ceil
from typing import Any

from axes.helpers import get_client_ip_address
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaign.accounts.models import User


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Count "Ada" and "ada" together, since both reach the same account."""
    typed = (credentials or request.POST).get("username") or ""
    return User.normalize_username(str(typed))


def locked_out(
    request: HttpRequest, response: HttpResponse, credentials: dict[str, Any] | None
) -> HttpResponse:
    now = timezone.now()
    last_failure = AccessAttempt.objects.filter(
        username=attempted_username(request, credentials),
        ip_address=get_client_ip_address(request),
    ).aggregate(at=Max("attempt_time", default=now))["at"]
    seconds = max(1, ceil((last_failure + settings.AXES_COOLOFF_TIME - now).total_seconds()))
    page = render(request, "accounts/locked_out.html", {"minutes": ceil(seconds / 60)}, status=429)
    page["Retry-After"] = seconds
    return page
