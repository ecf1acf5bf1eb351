"""What the tables hold of one player."""

from datetime import UTC, datetime
from typing import Any

from accounts.models import Player
from games.tables import steering
from games.tables.models import Seat


def export(player: Player) -> dict[str, Any]:
    seats = Seat.objects.filter(player=player).order_by("id")
    rows = seats.values_list("table", "table__mode", "table__began_ms", "number", "left_ms")
    return {
        "seats": [
            {
                "table": table,
                "mode": mode,
                "began_at": datetime.fromtimestamp(began_ms / 1000, UTC).isoformat(),
                "seat": number,
                "left": left_ms is not None,
            }
            for table, mode, began_ms, number, left_ms in rows
        ]
    }


def erase(player: Player) -> None:
    """Their seats stay, empty. A record names a player only by a number, which is never reused."""
    steering.remove(player.pk)
