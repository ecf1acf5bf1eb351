"""How long a leaver is kept out of Ranked. It follows from their seats, so it starts at once."""

from datetime import UTC, datetime, timedelta

from django.db.models import Count, Max
from django.utils import timezone

from games.tables.models import Seat
from matchmaking import ledger
from matchmaking.modes import RANKED

# By the number of ranked tables left within MEMORY, before the deal or after it.
MINUTES = (2, 10, 30, 120, 480, 1440)
MEMORY = timedelta(days=7)


def until(player: int) -> datetime | None:
    now = timezone.now()
    since_ms = int(1000 * (now - MEMORY).timestamp())
    left = Seat.objects.filter(
        ~ledger.is_void(), player=player, left_ms__gt=since_ms, table__mode=RANKED.key
    ).aggregate(times=Count("*"), last_ms=Max("left_ms"))
    if not left["times"]:
        return None
    length = timedelta(minutes=MINUTES[min(left["times"], len(MINUTES)) - 1])
    end = datetime.fromtimestamp(left["last_ms"] / 1000, UTC) + length
    return end if end > now else None
