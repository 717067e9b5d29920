"""Scheduling, moving and cancelling nights. Each runs inside `changing`."""

from dataclasses import dataclass
from datetime import datetime
from itertools import count, islice
from typing import Self

from django.utils import timezone

from campaign.chronicle.changes import Change
from campaign.nights.models import USUAL_MINUTES, USUAL_TITLE, Answer, Night, Series
from campaign.nights.rhythm import Repeat, Rhythm
from campaign.nights.telling import KIND, announce
from rulesets.core.events import counted
from rulesets.core.refusal import Refusal, Stale

MOST_AT_ONCE, MOST_COMING = 52, 200
USUAL_COUNT = 12


@dataclass(frozen=True)
class Details:
    title: str = USUAL_TITLE
    place: str = ""
    minutes: int = USUAL_MINUTES

    @classmethod
    def of(cls, night: Night) -> Self:
        return cls(night.title, night.place, night.minutes)

    def put_on(self, night: Night) -> Night:
        night.title, night.place, night.minutes = self.title, self.place, self.minutes
        return night


def schedule(change: Change, details: Details, rhythm: Rhythm, how_many: int = 1) -> list[Night]:
    series = None if rhythm.repeat == Repeat.ONCE else change.add(Series().follow(rhythm))
    starts = {index: rhythm.start(index) for index in range(how_many if series else 1)}
    nights = _lay_out(change, details, series, starts)
    more = f" It is {series}, for {counted(how_many, 'night')}." if series else ""
    announce(change, nights[0], lambda start: f"“{details.title}” is planned for {start}.{more}")
    return nights


def extend(change: Change, last: Night) -> None:
    """Carry a series on from its last night."""
    if last.series is None or not is_last(last):
        raise Stale("That is no longer the last night of a series.")
    series, now = last.series, timezone.now()
    ahead = (index for index in count(last.index + 1) if series.start_of(index) > now)
    starts = {index: series.start_of(index) for index in islice(ahead, USUAL_COUNT)}
    nights = _lay_out(change, Details.of(last), series, starts)
    goes_on = f"“{last.title}” goes on for {len(nights)} more nights"
    announce(change, nights[0], lambda start: f"{goes_on}, from {start}.")


def is_last(night: Night) -> bool:
    if night.series is None:
        return False
    return not night.series.nights.filter(index__gt=night.index).exists()


def edit(change: Change, night: Night, details: Details, rhythm: Rhythm | None) -> None:
    """With a rhythm that repeats, the rest of the series changes too. Nights keep their ids."""
    if rhythm is None:
        _rename(change, night, details)
        return
    if not night.is_ahead:
        raise Stale("That night has begun, so it can no longer be moved.")
    alone = rhythm.repeat == Repeat.ONCE
    series = None if alone else change.load(Series.objects, pk=night.series_id)
    nights = [night] if alone else _from_here(change, night)
    same_details = all(Details.of(each) == details for each in nights)
    moves = rhythm.start() != night.starts_at
    if series:
        # With nothing else to pass on, a night that was moved by itself passes on its time.
        leads = same_details and rhythm.start() != series.start_of(night.index)
        moves = moves or leads or rhythm.zone != series.zone
    if same_details and not moves:
        return
    more = f" Where: {details.place}" if details.place not in ("", night.place) else ""
    if moves and series:
        series.move(rhythm, night.index)
        more = f" From then on it is {series}.{more}"
    for each in nights:
        start = series.start_of(each.index) if series else rhythm.start()
        details.put_on(each).plan_for(start if moves else each.starts_at)
        each.revise()
    news = "moves to" if moves else f"has new details {'from' if nights[1:] else 'for'}"
    announce(change, night, lambda start: f"“{night.title}” {news} {start}.{more}")


def cancel(change: Change, night: Night, and_the_rest: bool = False) -> None:
    if night.cancelled:
        raise Stale("That night is already cancelled.")
    night.require_no_recap()
    nights = _from_here(change, night) if and_the_rest else [night]
    called_off = [each for each in nights if not each.cancelled]
    for each in called_off:
        each.cancelled = True
        each.revise()
    others = len(called_off) - 1
    more = f", with the {counted(others, 'night')} after it" if others else ""
    announce(change, night, lambda start: f"“{night.title}” on {start} is cancelled{more}.")


def reinstate(change: Change, night: Night) -> None:
    if not night.cancelled:
        raise Stale("That night is already back on.")
    night.cancelled = False
    night.revise()
    announce(change, night, lambda start: f"“{night.title}” on {start} is back on.")


def answer(change: Change, night: Night, choice: str, seen_start: str) -> None:
    if choice not in Answer.Choice.values:
        raise Refusal("Answer yes, maybe or no.")
    if not night.takes_answers:
        raise Stale("That night is cancelled." if night.cancelled else "That night is over.")
    if seen_start != night.stamp:
        raise Stale("That night has just been moved. Look at its new time, then answer again.")
    night.answers.update_or_create(
        member=change.member, defaults={"choice": choice, "starts_at": night.starts_at}
    )


def _rename(change: Change, night: Night, details: Details) -> None:
    if Details.of(night) != details:
        details.put_on(night).revise()
        change.tell(f"{change.actor_name} edited the night “{night.title}”.", kind=KIND)


def _from_here(change: Change, night: Night) -> list[Night]:
    """The night, and the later ones of its series that haven't begun."""
    if night.series is None:
        return [night]
    later = night.series.nights.filter(index__gt=night.index, opens_at__gt=timezone.now())
    return [night, *change.load_all(later.order_by("index"))]


def _lay_out(
    change: Change, details: Details, series: Series | None, starts: dict[int, datetime]
) -> list[Night]:
    if Night.coming(change.campaign).filter(cancelled=False).count() + len(starts) > MOST_COMING:
        raise Refusal(f"A campaign can have {MOST_COMING} nights planned at most.")
    nights = [details.put_on(Night(series=series, index=index)) for index in starts]
    for night in nights:
        night.plan_for(starts[night.index])
        change.add(night)
    return nights
