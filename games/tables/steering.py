"""Acting on a table from outside. Each returns whether it changed anything."""

from collections.abc import Callable

from django.db import transaction

from games.engine.sitting import LEFT, Entry, Sitting
from games.tables import services
from games.tables.models import Seat, Table
from games.tables.replica import Replica
from games.tables.seating import LESSON


def remove(player_id: int) -> bool:
    """Quit a player's live seat for them."""
    seat = Seat.objects.filter(player=player_id, live=True).first()
    return seat is not None and services.submit(
        seat.table_id, lambda replica: quitting(replica, seat.number)
    )


def quitting(replica: Replica, seat: int) -> Entry | None:
    """Before the deal, three people are not made to play for rank beside a bot."""
    sitting, settings = replica.sitting, replica.sitting.settings
    if sitting.over or sitting.status[seat] == LEFT:
        return None
    must_be_played = settings.decisive or settings.duplicate
    called_off = settings.stakes and not must_be_played and sitting.match.round is None
    is_lesson = replica.table.mode == LESSON
    return replica.entry(seat, "table", "abort" if called_off or is_lesson else "quit")


def abort(table_id: str) -> bool:
    return _note(table_id, "abort", lambda sitting: True)


def pause(table_id: str) -> bool:
    return _note(table_id, "pause", lambda sitting: not sitting.paused)


def resume(table_id: str) -> bool:
    return _note(table_id, "resume", lambda sitting: sitting.paused)


@transaction.atomic
def _note(table_id: str, text: str, is_needed: Callable[[Sitting], bool]) -> bool:
    """At both tables of a duplicate match, which share a secret and so must end together."""

    def propose(replica: Replica) -> Entry | None:
        needed = not replica.sitting.over and is_needed(replica.sitting)
        return replica.entry(None, "table", text) if needed else None

    twin = Table.objects.values_list("twin", flat=True).get(pk=table_id)
    changed = [services.submit(each, propose) for each in sorted({table_id, twin or table_id})]
    return any(changed)
