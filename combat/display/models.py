from django.db import models
from django.urls import reverse

from campaign.ids import PUBLIC_ID_LENGTH, new_public_id, new_token
from campaign.models import Campaign


class DisplayLink(models.Model):
    """Shows a campaign's fights to whoever holds it, until it is revoked (deleted)."""

    public_id = models.CharField(
        max_length=PUBLIC_ID_LENGTH, unique=True, default=new_public_id, editable=False
    )
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="display_link")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    def __str__(self) -> str:
        return f"Table display of {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("display_screen", args=[self.token])
