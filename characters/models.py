from typing import ClassVar

from django.db import models
from django.urls import reverse
from pydantic import ValidationError

from campaign.chronicle.models import PresentManager, Tracked
from campaign.live.feeds import Viewer
from campaign.models import Member
from characters import fighting
from rulesets.core.creature import MAX_NAME, Creature
from rulesets.core.refusal import Refusal
from rulesets.core.stored import Json


class CharacterManager(PresentManager["Character"]):
    def active(self) -> models.QuerySet["Character"]:
        """Those who travel with the party: everyone who hasn't retired."""
        return self.filter(retired=False)


class Character(Tracked):
    """The one record of someone on the party's side. Fights read it and write to it."""

    class Kind(models.TextChoices):
        PLAYER = "player", "A player's character"
        GUEST = "guest", "A guest's character"
        ALLY = "ally", "An allied NPC"

    tracked_fields = ("name", "kind", "runner", "record", "retired")

    name = models.CharField(max_length=MAX_NAME)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PLAYER)
    # With no runner, only the GM plays it.
    runner = models.ForeignKey(
        Member, null=True, blank=True, on_delete=models.SET_NULL, related_name="characters"
    )
    # The game's Creature, less its name.
    record = models.JSONField()
    retired = models.BooleanField(default=False)

    objects: ClassVar[CharacterManager] = CharacterManager()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.campaign.public_id, self.public_id])

    def creature(self) -> Creature:
        """A working copy. `store` writes it back."""
        return self.campaign.rules.creature.model_validate(self.saved())

    def store(self, creature: Creature) -> None:
        self.write(creature.model_dump(mode="json", include=set(Creature.model_fields)))

    def saved(self) -> Json:
        return {**self.record, "name": self.name}

    def write(self, saved: Json) -> None:
        self.name = saved["name"]
        self.record = {key: value for key, value in saved.items() if key != "name"}

    def is_run_by(self, viewer: Viewer) -> bool:
        return self.runner is not None and self.runner.public_id == viewer.member_id

    def after_restore(self) -> None:
        if self.deleted:
            self.require_out_of_fights()
        else:
            self._require_valid()

    def require_out_of_fights(self) -> None:
        if fighting.is_listed(self):
            raise Refusal(f"{self.name} is in a fight. Remove them from it first.")

    def _require_valid(self) -> None:
        if self.runner_id and not self.campaign.members.filter(pk=self.runner_id).exists():
            raise Refusal(f"The member who ran {self.name} has left the campaign.")
        try:
            tracks = self.creature().tracks()
        except ValidationError:
            raise Refusal(f"That would break {self.name}’s sheet, which has changed.") from None
        for track in tracks:
            if track.value > track.capacity:
                raise Refusal(
                    f"That would leave {self.name} with {track.value} {track.label}, "
                    f"and room for only {track.capacity}."
                )
