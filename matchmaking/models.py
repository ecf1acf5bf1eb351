from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from games.tables.models import Table
from matchmaking import rating, tiers

PLAYER = settings.AUTH_USER_MODEL


class Ticket(models.Model):
    player = models.OneToOneField(PLAYER, models.CASCADE, primary_key=True, related_name="ticket")
    mode = models.CharField(max_length=20)
    joined_at = models.DateTimeField()
    lapses_at = models.DateTimeField()
    # As they were on joining, so that a wave reads this table alone.
    skill = models.FloatField(db_default=rating.FIRST_SKILL)
    played = models.PositiveIntegerField(db_default=0)
    recent = ArrayField(models.BigIntegerField(), db_default=[])
    # Two tickets that name each other are a duo. `inviting` lasts until the friend first comes.
    partner = models.ForeignKey(PLAYER, models.SET_NULL, null=True, related_name="+")
    inviting = models.BooleanField(db_default=False)
    # Four tickets that share a `party` are in a ready check.
    party = models.UUIDField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    answer_by = models.DateTimeField(null=True)
    ready = models.BooleanField(db_default=False)

    class Meta:
        indexes = [models.Index(fields=["party"], condition=~Q(party=None), name="ready_checks")]
        constraints = [
            models.CheckConstraint(
                condition=~Q(partner=models.F("player")), name="nobody_is_their_own_partner"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} for {self.mode}"


class Wait(models.Model):
    """How long somebody queued before they were seated."""

    mode = models.CharField(max_length=20)
    seconds = models.FloatField()
    at = models.DateTimeField(db_default=Now(), db_index=True)

    class Meta:
        indexes = [models.Index(fields=["mode", "-at"], name="latest_waits")]

    def __str__(self) -> str:
        return f"{self.seconds:.0f} s for {self.mode}"


class Unrated(models.Model):
    """A ranked table, from its start until its result is in the ledger."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="unrated")
    # The sides that queued together.
    duos = ArrayField(models.PositiveSmallIntegerField(), db_default=[])
    # By seat, the place in the queue that each gets back if the table is called off.
    joined_at = ArrayField(models.DateTimeField(), db_default=[])

    def __str__(self) -> str:
        return self.table_id


class Season(models.Model):
    """The one with the highest number is being played."""

    number = models.PositiveIntegerField(primary_key=True)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Season {self.number}"


class Kind(models.TextChoices):
    MATCH = "match"
    VOID = "void"
    SEASON = "season"


class LedgerEntry(models.Model):
    """What a match, its voiding or a new season did to one player.

    Rows are only added, and `id` is their order.
    """

    kind = models.CharField(max_length=6, choices=Kind, default=Kind.MATCH, db_default="match")
    table = models.ForeignKey(
        Table, models.PROTECT, null=True, related_name="ledger", db_index=False
    )
    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="ledger", db_index=False)
    season = models.PositiveIntegerField(default=1, db_default=1)
    at = models.DateTimeField(db_default=Now())
    outcome = models.CharField(max_length=4, blank=True)
    left = models.BooleanField(default=False)
    skill_change = models.FloatField()
    doubt_change = models.FloatField()
    points_change = models.IntegerField()
    # The standing just after, so that showing one match takes no sum.
    played = models.PositiveIntegerField()
    points = models.PositiveIntegerField()
    # The side's chance beforehand, and the `verdicts.Reason`s for the size of the change.
    chance = models.FloatField(null=True)
    reasons = ArrayField(models.TextField(), default=list, db_default=[])
    # With `verdicts.NEWCOMER` among them if one was unplaced.
    opponents = ArrayField(models.BigIntegerField(), default=list, db_default=[])
    # What it added to the `verdicts.Series` with each of them, and the share of that which counted.
    surplus = models.FloatField(default=0, db_default=0)
    weight = models.FloatField(default=1, db_default=1)
    # In a duo: the friend, and what the match did to the pair's own points.
    partner = models.ForeignKey(
        PLAYER, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    duo_change = models.IntegerField(default=0, db_default=0)

    class Meta:
        indexes = [
            models.Index(fields=["player", "-id"], name="ledger_by_player"),
            models.Index(fields=["partner"], condition=~Q(partner=None), name="ledger_by_partner"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "player", "kind"], name="rated_once_a_match"),
            models.UniqueConstraint(
                fields=["player", "season"], condition=Q(kind="season"), name="reset_once_a_season"
            ),
            models.CheckConstraint(
                condition=~Q(kind="match")
                | Q(outcome="win", points_change__gte=0, left=False)
                | Q(outcome="loss", points_change__lte=0)
                | Q(outcome="draw", points_change=0, left=False),
                name="points_follow_the_outcome",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id or self.kind}/{self.player_id}"

    @property
    def was_placement(self) -> bool:
        return self.played <= rating.PLACEMENTS

    @property
    def points_before(self) -> int:
        return self.points - self.points_change

    @property
    def shown_change(self) -> int | None:
        return None if self.was_placement else self.points_change

    @property
    def shown_points(self) -> int | None:
        return None if self.played < rating.PLACEMENTS else self.points

    @property
    def spared(self) -> bool:
        return "spared" in self.reasons


class Standing(models.Model):
    """The sum of a player's ledger."""

    player = models.OneToOneField(PLAYER, models.CASCADE, primary_key=True, related_name="standing")
    season = models.PositiveIntegerField(default=1, db_default=1)
    skill = models.FloatField(default=rating.FIRST_SKILL)
    doubt = models.FloatField(default=rating.FIRST_DOUBT)
    points = models.PositiveIntegerField(default=rating.FIRST_POINTS)
    played = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0, db_default=0)
    # Losses spared in `season`.
    spared = models.PositiveSmallIntegerField(default=0, db_default=0)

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

    @property
    def tier(self) -> tiers.Tier | None:
        return None if self.placements_left else tiers.of(self.points)


class Place(models.Model):
    """A player's line in one season's standings or, with a `partner` of a higher id, a duo's."""

    season = models.PositiveIntegerField()
    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="+", db_index=False)
    partner = models.ForeignKey(PLAYER, models.CASCADE, null=True, related_name="+", db_index=False)
    points = models.PositiveIntegerField(default=rating.FIRST_POINTS)
    played = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField()
    # Placed, active and not barred.
    listed = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["season", "-points", "player"],
                condition=Q(listed=True, partner=None),
                name="players_by_points",
            ),
            models.Index(
                fields=["season", "-points", "player", "partner"],
                condition=Q(listed=True, partner__isnull=False),
                name="duos_by_points",
            ),
            models.Index(fields=["partner"], condition=~Q(partner=None), name="duos_by_partner"),
            models.Index(fields=["season", "played_at"], condition=Q(listed=True), name="idlest"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "season", "partner"], nulls_distinct=False, name="one_place"
            ),
            models.CheckConstraint(
                condition=Q(partner__gt=models.F("player")), name="a_duo_is_written_one_way"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in season {self.season}"


class Tally(models.Model):
    """How many listed places have these points. Triggers on `Place` keep it."""

    pk = models.CompositePrimaryKey("season", "duos", "points")
    season = models.PositiveIntegerField()
    duos = models.BooleanField()
    points = models.PositiveIntegerField()
    count = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.count} on {self.points}"
