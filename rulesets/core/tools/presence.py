"""Where a combatant is, who knows of it, and how it is run."""

from rulesets.core.creature import MAX_NAME
from rulesets.core.groups import FAR, NEAR
from rulesets.core.inputs import Input, Pick, Text, Toggle
from rulesets.core.options import Choice, Option, Target
from rulesets.core.roster import leave

DEFAULT_HABIT = "default"


class Hide(Option):
    key = "hide"
    label = "Hide from players"
    group = "Setup"

    def perform(self, choice: Choice) -> None:
        self.scene.tell("join", f"{self.actor.tag} is lost from sight.")
        self.actor.hidden = True


class Reveal(Option):
    key = "reveal"
    label = "Reveal to players"
    group = "Setup"

    def perform(self, choice: Choice) -> None:
        self.scene.reveal(self.actor)


class SwitchDice(Option):
    key = "real_dice"
    group = "Setup"
    reminder = "With real dice the app waits for every roll, initiative and dying rolls too."

    @property
    def label(self) -> str:  # type: ignore[override]
        return "Let the app roll" if self.actor.real_dice else "Roll real dice"

    def perform(self, choice: Choice) -> None:
        self.actor.real_dice = not self.actor.real_dice
        how = "rolls real dice" if self.actor.real_dice else "lets the app roll"
        self.scene.tell("setup", f"{self.actor.tag} {how}.", secret=self.actor.is_foe)


class Settings(Option):
    key = "settings"
    label = "Alias, answers and surprise"
    group = "Setup"

    def inputs(self, target: str) -> list[Input]:
        actor = self.actor
        habits = (("", "Ask"), (DEFAULT_HABIT, "Take the best answer"), *self.scene.habits)
        inputs: list[Input] = [
            Pick("habit", "When asked something", actor.habit, choices=habits),
            Toggle("surprised", "Surprised", actor.surprised),
            *self.scene.combatant_switches(actor),
        ]
        if actor.is_foe:
            inputs.insert(0, Text("alias", "Players know it as", actor.alias, max_length=MAX_NAME))
        return inputs

    def perform(self, choice: Choice) -> None:
        for attribute, value in choice.values.items():
            setattr(self.actor, attribute, value)
        self.scene.tell("setup", f"The GM changes how {self.actor.tag} is run.", secret=True)


class Reposition(Option):
    key = "place"
    label = "Put somewhere else"
    group = "Order"
    reminder = "Costs no movement and provokes nothing."
    target_prompt = "Measured from whom?"

    def targets(self) -> list[Target]:
        ground, actor = self.scene.fight.ground, self.actor
        others = [other for other in self.scene.combatants if other is not actor]
        return [
            Target(other.id, other.name, ground.describe(actor.id, other.id)) for other in others
        ]

    def inputs(self, target: str) -> list[Input]:
        gaps = (("same", "Same Space"), ("0", "Adjacent"), (f"{NEAR}", "Near"), (f"{FAR}", "Far"))
        return [Pick("gap", "How close", "0", choices=gaps)]

    def perform(self, choice: Choice) -> None:
        ground, actor, other = self.scene.fight.ground, self.actor, self.scene.get(choice.target)
        if choice.text("gap") == "same":
            ground.put_with(actor.id, other.id)
        else:
            ground.put_at(actor.id, other.id, choice.number("gap"))
        where = ground.describe(actor.id, other.id)
        self.scene.tell("move", f"{actor.tag} and {other.tag} are now: {where}.")


class TakeTurnNow(Option):
    key = "take_turn"
    label = "Give the turn now"
    group = "Order"
    reminder = "Ends the present turn, and counts as theirs for this round."

    def perform(self, choice: Choice) -> None:
        self.scene.fight.stack.clear()
        self.scene.close_turn()
        self.scene.fight.order.give_turn(self.scene, self.actor)


class Leave(Option):
    key = "leave"
    label = "Remove from the fight"
    group = "Setup"

    def perform(self, choice: Choice) -> None:
        leave(self.scene, self.actor)
