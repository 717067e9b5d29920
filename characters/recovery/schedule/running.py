"""Carrying a job out. The claim and the work share one change, so both happen or neither does."""

from django.urls import reverse
from django.utils import timezone

from campaign.chronicle.changes import Change
from campaign.clock.services import world_time
from campaign.inbox.services import notify
from campaign.models import Member
from characters import fighting
from characters.models import Character
from characters.recovery import drift
from characters.recovery.drift.ledger import Stamp
from characters.recovery.models import Job, Run
from characters.recovery.resting import take_rest
from characters.recovery.schedule.services import now_on
from characters.recovery.schedule.timing import real_time
from characters.recovery.schedule.wording import names, title
from rulesets.core.refusal import Refusal, Stale

# Missed periods are booked in batches of about this many ledger lines.
LINES_AT_ONCE = 40
# More than this is likelier a slip in setting the clock than a year that has passed.
MOST_MISSED = 366
RAN = "schedule"


def is_due(job: Job) -> bool:
    return job.due is not None and job.due <= now_on(job.timing.clock, job.campaign)


def held_up_by(job: Job) -> list[Character]:
    """Those whose fight a rest must wait for."""
    if job.kind != Job.Kind.REST:
        return []
    return list(job.characters().filter(public_id__in=fighting.engaged_in(job.campaign)))


def run_due(change: Change, job: Job, key: str) -> None:
    """Run a job that is due, and move it on. `key` is the change's request key."""
    characters = change.load_all(job.characters())
    if job.kind == Job.Kind.DRIFT:
        _require_bounded_backlog(job)
        stamps = _claim_periods(job, most=max(LINES_AT_ONCE // max(len(characters), 1), 1))
        remark = f" It is booked for {len(stamps)} periods." if len(stamps) > 1 else ""
        _carry_out(change, job, key, characters, f"As scheduled: {title(job)}.{remark}", stamps)
    else:
        remark = " Its missed repeats count as this one." if _claim_all(job) else ""
        _carry_out(change, job, key, characters, f"As scheduled: {title(job)}.{remark}", [])


def run_now(change: Change, job: Job, key: str, seen_due: str) -> None:
    """A single job is used up. A recurring one runs once more, unless it is due anyway."""
    if job.due is None or str(job.due) != seen_due:
        raise Stale("That has just run, or has been moved. The list is up to date now.")
    if fighters := held_up_by(job):
        raise Refusal(f"A rest must wait until the fight is over for {names(fighters)}.")
    if is_due(job):
        run_due(change, job, key)
        return
    if not job.timing.repeats:
        job.serve_until(job.due)
    characters = change.load_all(job.characters())
    _carry_out(change, job, key, characters, f"Ahead of schedule: {title(job)}.", [])


def pass_over(change: Change, job: Job, key: str, reason: str) -> None:
    """The rules refuse this occurrence, so it is spent with nothing changed."""
    _claim_all(job)
    Run.objects.create(campaign=change.campaign, job=job, request_key=key)
    announce(change, job, f"“{title(job)}” didn’t happen. {reason}")


def announce(change: Change, job: Job, text: str) -> None:
    change.tell(text, kind=RAN)
    notify(change, _concerned(job), text, page_of(job))


def page_of(job: Job) -> str:
    return reverse("recovery:schedule", args=[job.campaign.public_id])


def _carry_out(
    change: Change,
    job: Job,
    key: str,
    characters: list[Character],
    heading: str,
    stamps: list[Stamp],
) -> None:
    if not characters:
        raise Refusal("Nobody that it is for is in the party.")
    Run.objects.create(campaign=change.campaign, job=job, request_key=key)
    change.tell(heading, kind=RAN)
    if job.kind == Job.Kind.DRIFT:
        for character in characters:
            drift.book(change, character, job.amount, job.cause, stamps)
        remarks = []
    else:
        result = take_rest(change, characters, job.rest_key, job.values, move_clock=False)
        remarks = [reason for _, reason in result.left_out]
        if remarks:
            remarks.append(
                f"Only {names(result.rested)} rested." if result.rested else "No one rested."
            )
    notify(change, _concerned(job), " ".join([heading, *remarks]), page_of(job))


def _require_bounded_backlog(job: Job) -> None:
    timing, due = job.timing, job.due
    now = now_on(timing.clock, job.campaign)
    for _ in range(MOST_MISSED):
        if (due := timing.after(due)) is None or due > now:
            return
    raise Refusal(
        f"Over {MOST_MISSED} periods were missed, so none was booked. "
        "If the clock is wrong, set it right, then give this job a new time."
    )


def _claim_all(job: Job) -> bool:
    """Spend every occurrence up to now. Returns whether there were several."""
    now = now_on(job.timing.clock, job.campaign)
    second = job.timing.after(job.due)
    job.serve_until(now)
    return second is not None and second <= now


def _claim_periods(job: Job, most: int) -> list[Stamp]:
    """Spend the oldest occurrences. Each is dated, on its own clock, to when it was due."""
    clock = job.timing.clock
    now, real, world = now_on(clock, job.campaign), timezone.now(), world_time(job.campaign)
    stamps: list[Stamp] = []
    while len(stamps) < most and (due := job.due) is not None and due <= now:
        stamps.append((real, due) if clock == "world" else (real_time(due), world))
        job.serve_until(due)
    return stamps


def _concerned(job: Job) -> list[Member]:
    runners = set(job.characters().values_list("runner", flat=True))
    return [member for member in job.campaign.members.all() if member.is_gm or member.pk in runners]
