import calendar
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from campaign.accounts.time_zones import zone_choices
from campaign.clock.services import LAST_DAY, day_and_time, describe, moment, world_time
from characters.recovery.models import Job
from characters.recovery.schedule.forms.conditional import ConditionalForm, segmented
from characters.recovery.schedule.services import now_on
from characters.recovery.schedule.timing import RealTiming, Timing, WorldTiming
from characters.recovery.schedule.wording import moment_text

YEARS_AHEAD = 10
REPEATS = {"once": "Once", "daily": "Daily", "weekly": "Weekly", "days": "Every few days"}


class TimingForm(ConditionalForm):
    clock = segmented("By which clock", {"real": "Real time", "world": "World time"})
    date = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    day = forms.IntegerField(label="World day", min_value=1, max_value=LAST_DAY)
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    zone = forms.ChoiceField(label="Time zone", choices=zone_choices)
    repeat = segmented("Repeat", REPEATS)
    weekdays = forms.TypedMultipleChoiceField(
        label="On",
        choices=list(enumerate(calendar.day_abbr)),
        coerce=int,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "segmented"}),
        error_messages={"required": "Tick at least one day."},
    )
    every_days = forms.IntegerField(label="Days between repeats", min_value=1, max_value=3650)

    shown_if = {
        "date": ("clock", ["real"]),
        "zone": ("clock", ["real"]),
        "day": ("clock", ["world"]),
        "weekdays": ("repeat", ["weekly"]),
        "every_days": ("repeat", ["days"]),
    }

    def __init__(self, job: Job, zone: str, data: Any = None) -> None:
        self.job = job
        now = world_time(job.campaign)
        tomorrow = timezone.now().astimezone(ZoneInfo(zone)).date() + timedelta(days=1)
        initial = {
            "clock": "real",
            "date": tomorrow,
            "day": day_and_time(now)[0] + 1,
            "time": time(6),
            "zone": zone,
            "repeat": "daily" if job.kind == Job.Kind.DRIFT else "once",
            "weekdays": [tomorrow.weekday()],
            "every_days": 3,
        }
        self.standing = job.timing.resumed_at(job.due) if job.due is not None else None
        super().__init__(
            data, initial=initial | (_as_fields(self.standing) if self.standing else {})
        )
        self.fields["day"].help_text = f"It is {describe(now)}."
        # None while it stands as it was.
        self.new_timing: Timing | None = None

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        at = data["time"].replace(second=0, microsecond=0)
        every = 1 if data["repeat"] == "daily" else data.get("every_days", 0)
        timing: Timing
        if data["clock"] == "world":
            timing = WorldTiming(start=moment(data["day"], at), every_days=every)
        else:
            timing = RealTiming(
                start=datetime.combine(data["date"], at),
                zone=data["zone"],
                every_days=every,
                weekdays=sorted(set(data.get("weekdays", []))),
            )
        if timing.clock == "world" and "weekdays" in data:
            self.add_error(
                "repeat", "The world clock has no weekdays. Repeat every 7 days instead."
            )
        elif timing != self.standing:
            self.new_timing = timing
            if problem := self._problem(timing):
                self.add_error(*problem)

    def _problem(self, timing: Timing) -> tuple[str, str] | None:
        now = now_on(timing.clock, self.job.campaign)
        past = f"That is in the past: it is now {moment_text(timing, now)}."
        if timing.clock == "world":
            is_today = day_and_time(timing.start)[0] == day_and_time(now)[0]
            return ("time" if is_today else "day", past) if timing.start <= now else None
        today = timing.wall_time(now).date()
        if timing.start.date() < today:
            return "date", past
        if timing.start.year > today.year + YEARS_AHEAD:
            return "date", f"That is more than {YEARS_AHEAD} years away."
        first = timing.after(None)
        if first is None or first <= now:
            return "time", past
        if not timing.repeats and timing.wall_time(first) != timing.start:
            return "time", f"The clocks skip {timing.start:%H:%M} on that day, for summer time."
        return None


def _as_fields(timing: Timing) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "clock": timing.clock,
        "repeat": {0: "once", 1: "daily"}.get(timing.every_days, "days"),
    }
    if timing.every_days > 1:
        fields["every_days"] = timing.every_days
    if timing.clock == "world":
        return fields | dict(zip(("day", "time"), day_and_time(timing.start), strict=True))
    if timing.weekdays:
        fields |= {"repeat": "weekly", "weekdays": timing.weekdays}
    return fields | {"date": timing.start.date(), "time": timing.start.time(), "zone": timing.zone}
