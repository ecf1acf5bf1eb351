"""Duplicate: two tables that share their deals, start each round together and end together."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from accounts.models import Player
from games.engine.duplicate import DuplicateMatch, can_play
from games.engine.shuffle import SECRET_BYTES
from games.tables import seating, services
from games.tables.models import now_ms
from games.tables.replica import Replica

__all__ = ["can_play", "glimpse", "lay", "next_note"]


class Glimpse(NamedTuple):
    """What a table needs to know of its twin."""

    entropy: list[str]
    is_pooled: bool
    # After each round.
    totals: list[list[int]]
    deals: int
    is_rested: bool


def lay(*, players: Sequence[Sequence[Player | str]], **settings: Any) -> list[seating.Laid]:
    """The side at seats 0 and 2 of the first table has seats 1 and 3 of the second."""
    secret = secrets.token_bytes(SECRET_BYTES)
    first, second = (
        seating.lay(players=each, secret=secret, duplicate=True, **settings) for each in players
    )
    first.table.twin_id, second.table.twin_id = second.table.id, first.table.id
    return [first, second]


def glimpse(table_id: str) -> Glimpse:
    with services.opened(table_id) as replica:
        sitting, match = replica.sitting, replica.sitting.match
        return Glimpse(
            list(sitting.entropy),
            sitting.is_pooled,
            [line["totals"] for line in match.sheet],
            len(match.sheet) + bool(match.playing),
            (replica.epoch(sitting.due) or 0) <= now_ms(),
        )


def next_note(replica: Replica, twin: Glimpse) -> str | None:
    """For a table whose wait between rounds is over; None while its twin is not ready."""
    sitting, match = replica.sitting, replica.sitting.match
    assert isinstance(match, DuplicateMatch)
    played = len(match.sheet)
    if not sitting.is_pooled:
        # One of the two gathers the random bytes and the other copies them, so they never differ.
        if replica.id < str(replica.table.twin_id):
            return f"pool {','.join(sitting.entropy + twin.entropy)}" if twin.is_rested else None
        return f"pool {','.join(twin.entropy)}" if twin.is_pooled else None
    if len(twin.totals) < played or not twin.is_pooled:
        return None
    if played and match.is_decided(there := twin.totals[played - 1]):
        return f"tally {there[0]} {there[1]}"
    return "deal" if twin.deals > played or twin.is_rested else None
