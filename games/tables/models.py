"""Columns named `*_ms` are milliseconds since 1970."""

import secrets
import string
import time

from django.conf import settings
from django.db import models

ID_LENGTH = 10
# The mode of a private room's tables.
ROOM = "room"


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def new_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(ID_LENGTH))


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, db_collation="C", default=new_id)
    mode = models.CharField(max_length=20)
    settings = models.JSONField()
    secret = models.BinaryField()
    commitment = models.CharField(max_length=64)
    began_ms = models.BigIntegerField(default=now_ms)
    live = models.BooleanField(default=True)
    # The compressed match record, which takes the place of the log a while after the end.
    record = models.BinaryField(null=True)
    # The other table of a duplicate match.
    twin = models.ForeignKey("self", models.DO_NOTHING, null=True, db_index=False, related_name="+")

    class Meta:
        indexes = [
            models.Index(
                fields=["live", "began_ms"], condition=models.Q(record=None), name="logged_tables"
            )
        ]

    def __str__(self) -> str:
        return self.id


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    bot = models.CharField(max_length=20, blank=True)
    live = models.BooleanField(default=True)
    # When its player left the match, and whether their side was behind then.
    left_ms = models.BigIntegerField(null=True)
    left_behind = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(live=True), name="one_live_seat_a_player"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.number}"

    @property
    def label(self) -> str | None:
        return self.player.label if self.player else self.bot or None


class LogEntry(models.Model):
    """Inserting the next number is the compare-and-swap that orders everything at a table."""

    pk = models.CompositePrimaryKey("table_id", "number")
    # The insert looks its table up anyway, so a foreign key would only do that twice.
    table_id = models.CharField(max_length=ID_LENGTH, db_collation="C")
    number = models.IntegerField()
    since_began = models.BigIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    actor = models.TextField()
    text = models.TextField()
    # For the sweep: when the clock now running against a person began, and when to look again.
    clock_since_ms = models.BigIntegerField(null=True)
    due_ms = models.BigIntegerField(null=True)
    for_bot = models.BooleanField(db_default=False)
    # When it was written, if it fell due so soon that the agenda's next survey would be too late.
    urgent_ms = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["urgent_ms"], condition=models.Q(urgent_ms__isnull=False), name="urgent"
            )
        ]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.number}"


class Result(models.Model):
    """Written with a match's last entry."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="result")
    ended_at = models.DateTimeField(auto_now_add=True, db_index=True)
    totals = models.JSONField()
    winners = models.JSONField()
    sides = models.JSONField()
    left = models.JSONField(default=list)
    abandoned = models.BooleanField(default=False)
    # Stopped from outside, or before the deal: it counts for nothing.
    aborted = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return self.table_id


class Unread(models.Model):
    """Made with a result for each of its readers, and deleted with the reader's own write."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="+")
    reader = models.CharField(max_length=20)

    class Meta:
        indexes = [models.Index(fields=["reader", "id"], name="unread_in_order")]

    def __str__(self) -> str:
        return f"{self.result_id} for {self.reader}"


class Drain(models.Model):
    """A reason to start no match: maintenance, or an overload, which lapses by itself."""

    since = models.DateTimeField(auto_now_add=True)
    until_ms = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"since {self.since}"


class Review(models.Model):
    """Made with the result, and filled in a round at a time. It can be made again from the log."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="review")
    rounds = models.BinaryField(default=b"")
    # How many of the log's entries `rounds` covers.
    entries = models.PositiveIntegerField(default=0)
    done = models.BooleanField(default=False)
    # When somebody first asked for it, if that was before it was done.
    asked_ms = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["asked_ms", "-id"], condition=models.Q(done=False), name="reviews_in_order"
            )
        ]

    def __str__(self) -> str:
        return self.table_id


class Pulse(models.Model):
    """A web node's players could move at every moment from `since_ms` to `until_ms`."""

    since_ms = models.BigIntegerField()
    until_ms = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.since_ms} to {self.until_ms}"
