from django.conf import settings
from django.db import models

from games.tables.models import Table


class Scoring(models.Model):
    """A match that waits to be scored, or is partly so. It goes when its seats are written."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    # How many of the log's entries `marks` covers.
    entries = models.PositiveIntegerField(default=0)
    marks = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.table_id


class Scored(models.Model):
    """One of a player's recent matches, as a packed `scoring.marks.Line`."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    ended_at = models.DateTimeField()
    line = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "table"], name="scored_once")]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.table_id}"
