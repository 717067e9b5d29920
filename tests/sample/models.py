from django.db import models

from campaign.chronicle.models import Tracked
from campaign.models import Member
from rulesets.core.refusal import Refusal


class Pawn(Tracked):
    tracked_fields = ("name", "harm", "state", "owner", "rested_at")

    name = models.CharField(max_length=40)
    harm = models.IntegerField(default=0)
    state = models.JSONField(default=dict)
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    rested_at = models.DateTimeField(null=True)
    restores = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "name"], condition=models.Q(deleted=False), name="pawn_name"
            )
        ]

    def after_restore(self):
        if self.harm > self.state.get("limit", 100):
            raise Refusal(f"{self.name} can't bear that much harm.")
        self.restores += 1
