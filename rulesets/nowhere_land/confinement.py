from rulesets.core.options import Choice, Option


class SwitchConfined(Option):
    key = "confined"
    reminder = "There is no room for a longbow in a confined space."

    @property
    def label(self) -> str:  # type: ignore[override]
        return "Leave the confined space" if self.scene.fight.confined else "Enter a confined space"

    def perform(self, choice: Choice) -> None:
        fight = self.scene.fight
        fight.confined = not fight.confined
        where = "into a confined space" if fight.confined else "out into the open"
        self.scene.tell("setup", f"The fight moves {where}.")
