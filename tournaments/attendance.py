"""Who came to a match's tables, and whether the time for it has run out."""

from datetime import UTC, datetime

from games.tables import log, pulse, steering
from games.tables.models import Seat, Table, now_ms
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
    span = pulse.read()
    if event.paused or not span or span.until_ms - span.since_ms < 1000 * event.grace_seconds:
        return None
    return datetime.fromtimestamp(span.until_ms / 1000, UTC) - event.grace


def reachable_since() -> datetime | None:
    """Since when players can reach us without a break; now, if they cannot."""
    if (span := pulse.read()) is None:
        return None
    since_ms = span.since_ms if now_ms() - span.until_ms <= pulse.GAP_MS else now_ms()
    return datetime.fromtimestamp(since_ms / 1000, UTC)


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
