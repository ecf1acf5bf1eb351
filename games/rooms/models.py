from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.rooms import codes
from games.rooms.terms import Terms
from games.tables.models import Table


class Room(models.Model):
    """Whatever changes a room or its occupants holds this row's lock."""

    code = models.CharField(
        primary_key=True, max_length=codes.LENGTH, db_collation="C", default=codes.new
    )
    rules = models.CharField(max_length=40)
    seats = models.PositiveSmallIntegerField()
    options = models.JSONField()
    # Empty for no clock.
    clock = models.JSONField()
    hints = models.BooleanField()
    # The latest, live or not.
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="+")
    removed = models.ManyToManyField(Player, related_name="+")
    revision = models.PositiveIntegerField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.code

    @property
    def terms(self) -> Terms:
        return Terms(self.rules, self.seats, self.options, self.clock, self.hints)

    @property
    def live_table(self) -> Table | None:
        return self.table if self.table and self.table.live else None


class Occupant(models.Model):
    """A person or a bot, in one of a room's seats."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="occupants", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    bot = models.CharField(max_length=20, blank=True)
    hosting = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            # Deferred, so that two can change places.
            models.UniqueConstraint(
                fields=["room", "seat"],
                name="one_occupant_a_room_seat",
                deferrable=models.Deferrable.DEFERRED,
            ),
            models.UniqueConstraint(fields=["room", "player"], name="one_room_seat_a_player"),
            models.UniqueConstraint(
                fields=["room"], condition=models.Q(hosting=True), name="one_host_a_room"
            ),
            models.CheckConstraint(
                condition=models.Q(player__isnull=False, bot="")
                | models.Q(~models.Q(bot=""), player__isnull=True, hosting=False),
                name="a_person_or_a_bot_that_does_not_host",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.room_id}/{self.seat}"


class Invitation(models.Model):
    """A friend who has been asked in, and has not come yet."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="invitations", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_invitation_to_a_room")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} to {self.room_id}"


class Hosted(models.Model):
    """Every table that a room has started."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    room = models.ForeignKey(Room, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.table_id
