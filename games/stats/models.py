from collections import Counter

from django.conf import settings
from django.db import models
from django.db.models.functions import Now

from games.tables.models import ROOM, Result, Table

# A private room, and practice while queued: only their own players' histories list them.
PRIVATE_MODES = (ROOM, "practice")


class Outcome(models.TextChoices):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"

    @classmethod
    def of(cls, result: Result, seat: int) -> "Outcome":
        if seat in result.left:
            return cls.LOSS
        if not result.winners:
            return cls.DRAW
        return cls.WIN if result.sides[seat] in result.winners else cls.LOSS


class Line(models.Model):
    """One player's part in one finished match. `id` is the order in which they ended."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    mode = models.CharField(max_length=20)
    rules = models.CharField(max_length=40)
    # Every opponent was a bot from the start.
    against_bots = models.BooleanField()
    outcome = models.CharField(max_length=4, choices=Outcome)
    finishes = models.JSONField(default=dict)
    steals = models.PositiveIntegerField(default=0)
    openings = models.JSONField(default=list)
    # One that does not count is only history.
    counts = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["player", "-id"], name="lines_by_player")]
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="counted_once_a_match"),
            models.CheckConstraint(
                condition=~models.Q(mode=ROOM, counts=True), name="rooms_count_nowhere"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.seat}"


class Tally(models.Model):
    """The sum of a player's lines in one mode."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    mode = models.CharField(max_length=20)
    # Tournaments are one mode, and are played by any rules.
    rules = models.CharField(max_length=40)
    against_bots = models.BooleanField()
    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    finishes = models.JSONField(default=dict)
    # In a single match.
    most_finishes = models.PositiveIntegerField(default=0)
    steals = models.PositiveIntegerField(default=0)
    openings = models.PositiveIntegerField(default=0)
    opening_points = models.PositiveBigIntegerField(default=0)
    best_opening = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "mode", "rules", "against_bots"], name="one_tally_a_mode"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.mode}"

    @property
    def losses(self) -> int:
        return self.played - self.wins - self.draws

    @property
    def average_opening(self) -> float | None:
        return round(self.opening_points / self.openings, 1) if self.openings else None

    def add(self, line: Line) -> None:
        won, drawn = line.outcome == Outcome.WIN, line.outcome == Outcome.DRAW
        self.played += 1
        self.wins += won
        self.draws += drawn
        self.streak = self.streak + won if won or drawn else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.finishes = dict(Counter(self.finishes) + Counter(line.finishes))
        self.most_finishes = max(self.most_finishes, sum(line.finishes.values()))
        self.steals += line.steals
        self.openings += len(line.openings)
        self.opening_points += sum(line.openings)
        self.best_opening = max([self.best_opening, *line.openings])


class Partnership(models.Model):
    """A player's matches against people, beside one partner. Each of the two has a row."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    partner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["player", "-wins", "played", "id"], name="best_partners")]
        constraints = [
            models.UniqueConstraint(fields=["player", "partner"], name="one_row_a_partner")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} with {self.partner_id}"


class Award(models.Model):
    """An achievement, and the match that earned it."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    key = models.CharField(max_length=30)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    earned_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="awarded_once")]

    def __str__(self) -> str:
        return f"{self.key} for {self.player_id}"


class Voided(models.Model):
    """A match can be voided before it has been counted, so the void is kept."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return self.table_id
