"""Every change to an event, its entries, matches or prizes is made with the event's row locked."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine.rules import Rules
from games.rules import find
from games.tables.models import ID_LENGTH, Table, new_id
from tournaments import formats
from tournaments.formats.bouts import Format, Key

# The mode of an event's tables.
MODE = "tournament"
LONGEST_NAME, LONGEST_TEAM_NAME, LONGEST_ITEM, LONGEST_UNIT = 60, 30, 60, 12
MOST_SIDES = 1024
PODIUM = 3
# A match that has both its sides, and no result.
ON = Q(winner=None, first__gt=0, second__gt=0)


class Stage(models.TextChoices):
    ANNOUNCED = "announced", _("Coming up")
    OPEN = "open", _("Open for entry")
    CLOSED = "closed", _("Entry closed")
    LIVE = "live", pgettext_lazy("event", "Live")
    FINISHED = "finished", pgettext_lazy("event", "Finished")
    CANCELLED = "cancelled", pgettext_lazy("event", "Cancelled")


BEFORE = (Stage.ANNOUNCED, Stage.OPEN, Stage.CLOSED)
RUNNING = (*BEFORE, Stage.LIVE)


class Formats(models.TextChoices):
    SINGLE = formats.SINGLE, _("Single elimination")
    DOUBLE = formats.DOUBLE, _("Double elimination")
    SWISS = formats.SWISS, _("Swiss")


class Repeat(models.TextChoices):
    NEVER = "never", _("Once")
    DAILY = "daily", _("Every day")
    WEEKLY = "weekly", _("Every week")


class Status(models.TextChoices):
    INVITED = "invited", _("Waiting for an answer")
    SEEKING = "seeking", _("Looking for a partner")
    WAITING = "waiting", _("On the waiting list")
    IN = "in", pgettext_lazy("entry", "Entered")
    WITHDRAWN = "withdrawn", _("Withdrew")
    ABSENT = "absent", _("Did not come")
    LEFT = "left", _("Left a match")
    DISQUALIFIED = "disqualified", _("Disqualified")


class How(models.TextChoices):
    PLAYED = "played", pgettext_lazy("match", "Played")
    BYE = "bye", pgettext_lazy("match", "Bye")
    FORFEIT = "forfeit", pgettext_lazy("match", "Forfeit")
    RULING = "ruling", _("Organiser's ruling")


class Event(models.Model):
    # Hard to guess, since it is the link to an event that is not public.
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, db_collation="C", default=new_id)
    name = models.CharField(max_length=LONGEST_NAME)
    about = models.TextField(blank=True)
    public = models.BooleanField()

    rules = models.CharField(max_length=20)
    seats = models.PositiveSmallIntegerField()
    options = models.JSONField()
    clock = models.JSONField()
    format = models.CharField(max_length=10, choices=Formats)
    swiss_rounds = models.PositiveSmallIntegerField(null=True)
    duplicate = models.BooleanField()

    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    starts_at = models.DateTimeField()
    zone = models.CharField(max_length=64)
    # Those three as meant in that zone, so that a skipped hour does not shift the later repeats.
    wall = models.JSONField()
    repeat = models.CharField(max_length=10, choices=Repeat)
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="following")
    check_in_minutes = models.PositiveSmallIntegerField()
    grace_seconds = models.PositiveSmallIntegerField()

    min_sides = models.PositiveSmallIntegerField()
    max_sides = models.PositiveSmallIntegerField()
    min_points = models.IntegerField(null=True)
    max_points = models.IntegerField(null=True)
    prize_unit = models.CharField(max_length=LONGEST_UNIT, blank=True)

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ANNOUNCED)
    paused = models.BooleanField(default=False)
    # The entries that have a place; from the start, the seeds.
    sides = models.PositiveSmallIntegerField(default=0)
    check_in_called = models.BooleanField(default=False)
    # From when `advance` has something to do.
    due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="events_due"),
            models.Index(fields=["stage", "starts_at"], name="events_listed"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(sides__lte=F("max_sides")), name="never_overfull"),
            models.CheckConstraint(
                condition=Q(opens_at__lt=F("closes_at"), closes_at__lte=F("starts_at")),
                name="entry_before_the_start",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.id])

    @property
    def topic(self) -> str:
        """Its pokes' topic, its chat's channel and its name in the audit log."""
        return f"event:{self.id}"

    @property
    def game(self) -> Rules:
        return find(self.rules, self.seats, self.options)

    @property
    def game_title(self) -> str:
        return gettext(self.game.title)

    @property
    def side_size(self) -> int:
        return self.seats if self.duplicate else self.seats // 2

    @property
    def scheme(self) -> Format:
        return formats.format_for(self.format, self.sides, self.swiss_rounds)

    @property
    def grace(self) -> timedelta:
        return timedelta(seconds=self.grace_seconds)

    @property
    def check_in_at(self) -> datetime | None:
        minutes = self.check_in_minutes
        return self.starts_at - timedelta(minutes=minutes) if minutes else None

    @property
    def is_ahead(self) -> bool:
        return self.stage in BEFORE

    @property
    def is_open(self) -> bool:
        """The clock decides, however late the task that moves the stage."""
        return self.is_ahead and self.opens_at <= timezone.now() < self.closes_at

    @property
    def is_checking_in(self) -> bool:
        begins, now = self.check_in_at, timezone.now()
        in_time = now < self.starts_at or self.paused
        return self.is_ahead and begins is not None and begins <= now and in_time


class Entry(models.Model):
    """A side, or those who are gathering to be one."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries", db_index=False)
    name = models.CharField(max_length=LONGEST_TEAM_NAME, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.INVITED)
    # When it became a whole side, which is its turn on the waiting list.
    since = models.DateTimeField(default=timezone.now)
    seed = models.PositiveSmallIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["event", "status", "since"], name="entries_in_turn")]
        constraints = [
            models.UniqueConstraint(fields=["event", "seed"], name="one_side_a_seed"),
            models.UniqueConstraint(fields=["event", "place"], name="one_side_a_place"),
            models.CheckConstraint(
                condition=Q(place=None) | Q(status=Status.IN), name="no_place_when_out"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.event_id}/{self.pk}"


class Member(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    event = models.ForeignKey(Event, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # Shared by those who entered together, so that friends stay partners in a side of four.
    party = models.BigIntegerField()
    accepted = models.BooleanField(default=False)
    checked_in = models.BooleanField(default=False)
    # To at least one of the event's tables.
    came = models.BooleanField(default=False)
    # Their side's place, unless they were absent throughout.
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["event", "player"], name="members_of_an_event")]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "player"], condition=Q(accepted=True), name="one_side_a_player"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.entry_id}"


class Match(models.Model):
    """A `Bout` as it is stored: its sides and winner are seeds."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="matches", db_index=False)
    part = models.CharField(max_length=5)
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    first = models.PositiveSmallIntegerField(null=True)
    second = models.PositiveSmallIntegerField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)
    margin = models.PositiveIntegerField(default=0)
    how = models.CharField(max_length=10, choices=How, blank=True)
    # The seeds that went out of the event by not coming to this match, or by leaving it.
    dropped = models.JSONField(default=list)
    score = models.JSONField(null=True)
    # Both sides' totals after each round.
    sheet = models.JSONField(default=list)
    # In duplicate, the table at which the first side has seats 0 and 2.
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="+")
    # When its grace period began; None once somebody of each side has come.
    called_at = models.DateTimeField(null=True)
    # When to copy the table's score sheet again.
    peek_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["event"], condition=ON, name="matches_on"),
            models.Index(
                fields=["peek_at"], condition=Q(peek_at__isnull=False), name="matches_to_peek_at"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "part", "round", "slot"], name="one_match_a_slot"
            ),
            models.CheckConstraint(
                condition=Q(winner__in=[0, F("first"), F("second")]), name="a_side_wins"
            ),
        ]

    def __str__(self) -> str:
        return str(self.key)

    @property
    def key(self) -> Key:
        return Key(self.part, self.round, self.slot)

    @property
    def seeds(self) -> list[int]:
        return [seed for seed in (self.first, self.second) if seed]


class Prize(models.Model):
    """A line of the ledger: what was announced, who won it, and when it was handed over."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="prizes", db_index=False)
    place = models.PositiveSmallIntegerField()
    amount = models.PositiveBigIntegerField(default=0)
    item = models.CharField(max_length=LONGEST_ITEM, blank=True)
    winner = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="prizes")
    handed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["place"]
        constraints = [
            models.UniqueConstraint(fields=["event", "place"], name="one_prize_a_place"),
            models.UniqueConstraint(fields=["winner"], name="one_prize_a_side"),
            models.CheckConstraint(
                condition=Q(handed_at=None) | Q(winner__isnull=False), name="handed_to_its_winner"
            ),
        ]

    def __str__(self) -> str:
        """As it was announced."""
        amount = f"{self.amount:,} {self.event.prize_unit}".strip() if self.amount else ""
        return " + ".join(filter(None, [amount, self.item]))
