from django.db import models

from campaign.chronicle.models import Tracked
from campaign.models import Member
from characters.models import Character

MAX_DREAM = 4000
MAX_PLEA = 200


class Dream(Tracked):
    """What a rest's die brought someone, with room to write it down."""

    tracked_fields = ("text",)

    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="dreams")
    # In the game's words: "Nightmare".
    kind = models.CharField(max_length=40)
    world_time = models.PositiveBigIntegerField()
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]


class RestRequest(Tracked):
    """A player's wish to rest. It is deleted once it is granted, declined or withdrawn."""

    leaves_with_member = True

    asker = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")
    rest_key = models.CharField(max_length=40)
    # Characters' public ids, each to the answers given for the rest's choices.
    campers = models.JSONField()
    note = models.CharField(max_length=MAX_PLEA, blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = "request"
