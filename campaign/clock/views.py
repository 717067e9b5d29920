from django import forms
from django.http import HttpRequest

from campaign.access import for_gm
from campaign.chronicle.changes import changing
from campaign.chronicle.commands import cleaned, command, request_key
from campaign.clock import services
from campaign.models import Member
from rulesets.core.durations import DAY, MINUTE


class StepForm(forms.Form):
    minutes = forms.IntegerField(label="Minutes", min_value=1, max_value=DAY // MINUTE)


class MomentForm(forms.Form):
    day = forms.IntegerField(label="Day", min_value=1, max_value=services.LAST_DAY)
    at = forms.TimeField(label="Time", error_messages={"invalid": "Enter a time like 14:20."})


@for_gm
@command
def step(request: HttpRequest, member: Member) -> None:
    minutes = cleaned(StepForm(request.POST))["minutes"]
    with changing(member, request_key(request)) as change:
        change.scope = services.TIME_SCOPE
        services.advance(change, minutes * MINUTE)


@for_gm
@command
def set_time(request: HttpRequest, member: Member) -> None:
    moment = services.moment(**cleaned(MomentForm(request.POST)))
    with changing(member, request_key(request)) as change:
        change.scope = services.TIME_SCOPE
        services.set_time(change, moment)
