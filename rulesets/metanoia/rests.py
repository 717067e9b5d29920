"""Each rest gives points to split between Strain and wounds, once in a world day."""

from typing import Any, ClassVar

from rulesets.core.durations import DAY, HOUR
from rulesets.core.events import counted
from rulesets.core.inputs import Input, Number
from rulesets.core.refusal import Refusal
from rulesets.core.rests import Rest, Sleeper
from rulesets.metanoia.person import STRAIN, Person
from rulesets.metanoia.sheet import Wound


class PointsRest(Rest[Person]):
    hours: ClassVar[int]
    bonus: ClassVar[int]

    def seconds(self, rules: Any) -> int:
        return self.hours * HOUR

    def points(self, creature: Person) -> int:
        return creature.sheet.realm + self.bonus

    def refusal(self, creature: Person) -> str | None:
        return "is dead" if creature.sheet.dead else None

    def lacks(self, sleeper: Sleeper[Person]) -> list[str]:
        sheet = sleeper.creature.sheet
        needs = {
            "stabilising, which the GM ticks on the sheet": sheet.is_dying,
            f"a new day since their last {self.key} rest": sheet.rested.get(self.key)
            == sleeper.now // DAY,
        }
        return [need for need, is_lacking in needs.items() if is_lacking]

    def choices(self, creature: Person) -> list[Input]:
        points = self.points(creature)
        spare = max(points - creature.sheet.strain_lost, 0)
        hint = f"Of {points} points. What is left goes to Strain."
        choices: list[Input] = []
        for slot, wound in creature.sheet.open_wounds.items():
            label = f"Points for slot {slot} ({wound.note or wound.location}, rated {wound.rating})"
            share, most = min(spare, wound.rating), min(points, wound.rating)
            choices.append(Number(f"wound{slot}", label, share, hint, high=most))
            spare -= share
        return choices

    def recover(self, sleeper: Sleeper[Person]) -> None:
        sheet, points = sleeper.creature.sheet, self.points(sleeper.creature)
        shares = {slot: int(sleeper.values[f"wound{slot}"]) for slot in sheet.open_wounds}
        if (spent := sum(shares.values())) > points:
            raise Refusal(f"that is {counted(spent, 'point')}, and {self.phrase} gives {points}.")
        sleeper.heal(STRAIN, points - spent)
        for slot, share in shares.items():
            wound = sheet.wounds[slot]
            wound.rating -= share
            if not wound.rating:
                sheet.wounds[slot] = Wound()
            if share:
                fate = f"falls to {wound.rating}" if wound.rating else "is gone"
                sleeper.notes.append(f"The wound to the {wound.location} {fate}.")
        sheet.rested[self.key] = sleeper.now // DAY


class QuickRest(PointsRest):
    key, label, phrase = "quick", "Quick rest", "a quick rest"
    reminder = "2 points for Strain and wounds. Once a day."
    hours, bonus = 1, 2

    def points(self, creature: Person) -> int:
        return self.bonus


class LightRest(PointsRest):
    key, label, phrase = "light", "Light rest", "a light rest"
    reminder = "Realm + 2 points for Strain and wounds. Once a day."
    hours, bonus = 4, 2


class GoodRest(PointsRest):
    key, label, phrase = "good", "Good rest", "a good rest"
    reminder = "Realm + 4 points for Strain and wounds. Once a day."
    hours, bonus = 12, 4


class DeepRest(PointsRest):
    key, label, phrase = "deep", "Deep rest", "a deep rest"
    reminder = "Realm + 6 points for Strain and wounds. Once a day."
    hours, bonus = 24, 6


RESTS = {rest.key: rest for rest in (QuickRest(), LightRest(), GoodRest(), DeepRest())}
