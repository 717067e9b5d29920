from django.db import models
from django.utils import timezone

from campaign.chronicle.models import Entry
from campaign.ids import PUBLIC_ID_LENGTH, new_public_id
from campaign.models import Member


class Notice(models.Model):
    """Something that one member should hear of, kept for when they are back."""

    public_id = models.CharField(
        max_length=PUBLIC_ID_LENGTH, unique=True, default=new_public_id, editable=False
    )
    member = models.ForeignKey(Member, models.CASCADE, related_name="notices", db_index=False)
    # The step that it tells of, if that step left an entry.
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="notices")
    text = models.TextField()
    url = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["member", "id"], name="notice_by_member"),
            models.Index(
                fields=["member"], condition=models.Q(is_read=False), name="notice_unread"
            ),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def is_undone(self) -> bool:
        return self.entry is not None and self.entry.is_undone
