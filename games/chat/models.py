from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player

LONGEST = 200


class Message(models.Model):
    """Typed text, or the key of a quick phrase. In a channel, ids commit in order."""

    channel = models.CharField(max_length=50, db_collation="C")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    text = models.CharField(max_length=LONGEST, blank=True)
    phrase = models.CharField(max_length=20, blank=True)
    # Shown even to those whom its author has blocked, or partners could talk unseen.
    to_all = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["channel", "id"], name="messages_of_a_channel"),
            models.Index(fields=["player", "id"], name="messages_of_a_player"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(text="") ^ Q(phrase=""), name="text_or_a_phrase")
        ]

    def __str__(self) -> str:
        return f"{self.channel} #{self.pk}"
