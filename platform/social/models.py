from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from accounts.models import Player


class Friendship(models.Model):
    """A request, until it is accepted."""

    asker = models.ForeignKey(Player, models.CASCADE, related_name="+")
    asked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("asker", "asked"), Greatest("asker", "asked"), name="one_friendship_a_pair"
            ),
            models.CheckConstraint(condition=~Q(asker=F("asked")), name="a_friend_is_another"),
        ]
        indexes = [
            models.Index(fields=["since"], condition=Q(accepted=False), name="requests_by_age")
        ]

    def __str__(self) -> str:
        return f"{self.asker_id} and {self.asked_id}"


class Barrier(models.Model):
    """That a player has blocked or muted another, who is never told."""

    class Kind(models.TextChoices):
        BLOCK = "block"
        MUTE = "mute"

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=5, choices=Kind)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "other", "kind"], name="one_barrier_a_kind"),
            models.CheckConstraint(condition=~Q(player=F("other")), name="a_barrier_is_to_another"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} {self.kind}s {self.other_id}"


class Notice(models.Model):
    """Stored as facts, and worded for its reader each time that it is shown."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=60)
    who = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    details = models.JSONField(default=dict)
    url = models.TextField(blank=True)
    # It takes its reader's browser to `url`.
    go = models.BooleanField(default=False)
    read = models.BooleanField(default=False)
    sent_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["player", "-id"], name="notices_newest_first")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.player_id}"
