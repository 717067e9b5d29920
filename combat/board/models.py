from django.db import models

from campaign.ids import PUBLIC_ID_LENGTH
from combat.models import Encounter


class Ping(models.Model):
    """The hex last pointed at in a fight. It is a gesture, so it stays out of the chronicle."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="ping")
    # New each time, which is how a page tells a second ping of one hex from the first.
    stamp = models.CharField(max_length=PUBLIC_ID_LENGTH)
    spot = models.CharField(max_length=10)
    sent_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.spot
