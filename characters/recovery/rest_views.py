from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import for_members
from campaign.models import Member


@for_members
def page(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "recovery/layout.html")
