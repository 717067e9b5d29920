from typing import Any

from django.db import models

from campaign.chronicle.models import Tracked
from campaign.models import Campaign
from rulesets.core.house_rules import require_valid


class Rulebook(Tracked):
    """The handle by which a change, or its undo, writes `Campaign.house_rules`.

    Everything reads the campaign's field, which a command has loaded already.
    """

    tracked_fields = ("chosen",)

    # Only the settings that differ from the game's defaults, or all of a game that a GM defines.
    chosen = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_rulebook_each")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        Campaign.objects.filter(pk=self.campaign_id).update(house_rules=self.chosen)

    def after_restore(self) -> None:
        require_valid(self.campaign.rules.house_rules, self.chosen)
