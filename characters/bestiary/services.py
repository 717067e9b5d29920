"""Changes to a bestiary. Players are told of none of them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from campaign.chronicle.changes import Change
from campaign.copies import name_for_copy
from campaign.models import Campaign
from characters.bestiary.models import Foe
from characters.bestiary.profile import (
    MAX_FOES,
    MAX_STEM,
    NAME,
    Profile,
    essentials_of,
    key_of,
    starting_profiles,
)
from rulesets.core.game import Game
from rulesets.core.refusal import Refusal
from rulesets.games import GAMES

SCOPE = "bestiary"


def stock(campaign: Campaign) -> None:
    """Give a new campaign its game's foes."""
    profiles = starting_profiles(campaign.rules)
    Foe.objects.bulk_create(Foe(campaign=campaign).store(profile) for profile in profiles)


def follow_restart(change: Change, before: Game) -> None:
    """As a game starts over, its starting foes go or come back. Those that a GM changed stay."""
    campaign = change.campaign
    starting = [Foe().store(profile) for profile in starting_profiles(GAMES[campaign.game])]
    namesakes = Foe.objects.filter(key__in=[foe.key for foe in starting])
    present = {foe.key: foe for foe in change.load_all(namesakes)}
    if not campaign.rules.bestiary:
        for fresh in starting:
            foe = present.get(fresh.key)
            if foe and all(getattr(foe, f) == getattr(fresh, f) for f in Foe.tracked_fields):
                foe.deleted = True
    elif not before.bestiary:
        missing = [foe for foe in starting if foe.key not in present]
        for foe in missing[: MAX_FOES - campaign.foe_set.count()]:
            change.add(foe)


def add(change: Change, profile: Profile) -> Foe:
    _require_room(change.campaign, 1)
    foe = Foe().store(profile)
    _require_free_name(change.campaign, foe)
    _tell(change, f"{foe.name} is added to the bestiary.")
    return change.add(foe)


def edit(change: Change, foe: Foe, changed: Profile) -> None:
    before = foe.profile(essentials_of(change.campaign.rules))
    if before | changed != before:
        _require_free_name(change.campaign, foe.store(before | changed))
        _tell(change, f"{foe.name} is changed in the bestiary.")


def duplicate(change: Change, foe: Foe) -> Foe:
    name = name_for_copy(foe.name, MAX_STEM, change.campaign.foe_set.values_list("name", flat=True))
    return add(change, foe.profile(essentials_of(change.campaign.rules)) | {NAME.key: name})


def delete(change: Change, foes: list[Foe]) -> None:
    for foe in foes:
        foe.deleted = True
    what = f"{foes[0].name} is" if len(foes) == 1 else f"{len(foes):,} foes are"
    _tell(change, f"{what} deleted from the bestiary.")


@dataclass
class Tally:
    added: int = 0
    updated: int = 0
    kept: int = 0

    def __str__(self) -> str:
        counts = {"added": self.added, "updated": self.updated, "already there": self.kept}
        return ", ".join(f"{n:,} {word}" for word, n in counts.items() if n) or "nothing to add"


def take_in(
    change: Change, profiles: Iterable[Profile], source: str, update: Collection[str] = ()
) -> Tally:
    """Add many foes as one step. Of those already there, only the fields in `update` change."""
    essentials, tally = essentials_of(change.campaign.rules), Tally()
    present = {foe.key: foe for foe in change.load_all(Foe.objects)}
    arriving = {key_of(str(profile[NAME.key])): profile for profile in profiles}
    _require_room(change.campaign, len(arriving.keys() - present.keys()))
    for key, profile in arriving.items():
        if key not in present:
            change.add(Foe().store(profile))
            tally.added += 1
            continue
        before = present[key].profile(essentials)
        after = before | {field: profile[field] for field in update}
        if after == before:
            tally.kept += 1
        else:
            present[key].store(after)
            tally.updated += 1
    if tally.added or tally.updated:
        _tell(change, f"Foes from {source}: {tally}.")
    return tally


def _tell(change: Change, text: str) -> None:
    change.scope = SCOPE
    change.tell(text, secret=True)


def _require_room(campaign: Campaign, more: int) -> None:
    if (total := campaign.foe_set.count() + more) > MAX_FOES:
        raise Refusal(f"That would make {total:,} foes, and a bestiary holds {MAX_FOES:,}.")


def _require_free_name(campaign: Campaign, foe: Foe) -> None:
    if (other := Foe.named(campaign, foe.name)) and other.pk != foe.pk:
        raise Refusal(f"The bestiary already has {other.name}. Choose another name.")
