"""Who came to a match's tables, and whether the time for it has run out."""

from datetime import UTC, datetime

from games.tables import log, steering
from games.tables.models import Pulse, Seat, Table
from tournaments import telling
from tournaments.models import Event, Match, Member


def tables_of(match: Match) -> list[str]:
    return [each for each in (match.table_id, match.table and match.table.twin_id) if each]


def table_of(match: Match, player_id: int) -> str | None:
    seats = Seat.objects.filter(table__in=tables_of(match), player=player_id, live=True)
    return seats.values_list("table", flat=True).first()


def side_of(match: Match, seat: Seat) -> int:
    """0 for the match's first side. At a duplicate's other table the seats are swapped."""
    return (seat.number + (seat.table_id != match.table_id)) % 2


def cutoff(event: Event) -> datetime | None:
    """A match called before this has had a whole grace period in which players could reach us."""
    pulse = Pulse.objects.first()
    if event.paused or not pulse or pulse.until_ms - pulse.since_ms < 1000 * event.grace_seconds:
        return None
    return datetime.fromtimestamp(pulse.until_ms / 1000, UTC) - event.grace


def is_overdue(match: Match, cutoff: datetime | None) -> bool:
    return bool(cutoff and match.called_at and match.called_at <= cutoff)


def arrivals(match: Match) -> list[Seat]:
    """The seats whose players have done anything themselves: opening the table is enough."""
    tables = tables_of(match)
    acted = {
        (table, entry.seat)
        for table, entries in log.read(dict.fromkeys(tables, 0)).items()
        for entry in entries
        if entry.actor in ("player", "table")
    }
    seats = Seat.objects.filter(table__in=tables)
    came = [seat for seat in seats if (seat.table_id, seat.number) in acted]
    players = [seat.player_id for seat in came]
    Member.objects.filter(event=match.event_id, player__in=players, came=False).update(came=True)
    telling.dismiss(came)
    return came


def stop(match: Match) -> None:
    """End its tables, if it has any that are live."""
    if match.table_id and Table.objects.filter(pk__in=tables_of(match), live=True).exists():
        arrivals(match)
        telling.dismiss(Seat.objects.filter(table__in=tables_of(match)))
        steering.abort(match.table_id)
