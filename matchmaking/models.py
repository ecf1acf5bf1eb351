from django.conf import settings
from django.db import models

from games.tables.models import Table
from matchmaking import rating

PLACED = models.Q(played__gte=rating.PLACEMENTS)


class Ticket(models.Model):
    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="ticket"
    )
    mode = models.CharField(max_length=20)
    joined_at = models.DateTimeField()
    lapses_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.player_id} for {self.mode}"


class Unrated(models.Model):
    """A ranked table, from its start until its result is in the ledger."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="unrated")

    def __str__(self) -> str:
        return self.table_id


class LedgerEntry(models.Model):
    """What one match did to one player. Rows are only added, and `id` is their order."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="ledger", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ledger", db_index=False
    )
    outcome = models.CharField(max_length=4)
    left = models.BooleanField(default=False)
    skill_change = models.FloatField()
    doubt_change = models.FloatField()
    points_change = models.IntegerField()
    # The standing just after, so that showing one match takes no sum.
    played = models.PositiveIntegerField()
    points = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["player", "-id"], name="ledger_by_player")]
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="rated_once_a_match"),
            models.CheckConstraint(
                condition=models.Q(outcome="win", points_change__gte=0, left=False)
                | models.Q(outcome="loss", points_change__lte=0)
                | models.Q(outcome="draw", points_change=0, left=False),
                name="points_follow_the_outcome",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.player_id}"

    @property
    def was_placement(self) -> bool:
        return self.played <= rating.PLACEMENTS

    @property
    def points_before(self) -> int:
        return self.points - self.points_change


class Standing(models.Model):
    """The sum of a player's ledger."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="standing"
    )
    skill = models.FloatField(default=rating.FIRST_SKILL)
    doubt = models.FloatField(default=rating.FIRST_DOUBT)
    points = models.PositiveIntegerField(default=rating.FIRST_POINTS)
    played = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["-points", "player"], condition=PLACED, name="leaderboard")]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.points}"

    @property
    def form(self) -> rating.Form:
        return rating.Form(self.skill, self.doubt, self.points, self.played)

    @property
    def placements_left(self) -> int:
        return max(0, rating.PLACEMENTS - self.played)

    @property
    def shown_points(self) -> int | None:
        return None if self.placements_left else self.points

    def add(self, entry: LedgerEntry) -> None:
        self.skill += entry.skill_change
        self.doubt += entry.doubt_change
        self.points += entry.points_change
        self.played += 1
        self.streak = {"win": self.streak + 1, "draw": self.streak, "loss": 0}[entry.outcome]
