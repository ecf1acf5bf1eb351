"""A table of bots to pass the time at. It is the one live seat that goes with a ticket."""

from collections.abc import Collection

from django.db.models import QuerySet

from games.tables import steering
from games.tables.models import Seat

MODE = "practice"


def seats() -> QuerySet[Seat]:
    return Seat.objects.filter(live=True, table__mode=MODE)


def other_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(live=True).exclude(table__mode=MODE)


def give_way(players: Collection[int]) -> None:
    """Call it in the transaction that seats them elsewhere."""
    for table in sorted(seats().filter(player__in=players).values_list("table", flat=True)):
        steering.abort(table)
