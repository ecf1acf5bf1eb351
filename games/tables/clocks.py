"""What the server does unasked: deals, timeouts and bots' moves.

Each step looks at the table afresh, so it is harmless when run twice, late or never.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import DatabaseError, connection

from games.bots import REGULAR, move_in
from games.engine.sitting import AWAY, Entry
from games.tables import duplicate, pulse, seating, services
from games.tables.models import now_ms
from games.tables.replica import Replica

# With this many tables waiting this long for the server, it is overloaded. Bots get longer:
# they run at a low priority, and cost nobody time on a clock.
CROWD, LATE_MS, BOTS_LATE_MS = 40, 3000, 15_000

WAITING = """
    SELECT id, twin_id, due_ms FROM tables_table LEFT JOIN LATERAL (
        SELECT number, clock_since_ms, due_ms FROM tables_logentry
        WHERE table_id = id ORDER BY number DESC LIMIT 1
    ) AS last ON true
    WHERE live AND record IS NULL AND (number IS NULL OR due_ms <= %s OR clock_since_ms < %s)
    ORDER BY due_ms
"""

logger = logging.getLogger(__name__)


def sweep() -> list[str]:
    """Deal and fire what is due. Returns the tables at which a bot should move."""
    span = pulse.read()
    if span is None or now_ms() - span.heard_ms > pulse.GAP_MS:
        return []
    for_bots: list[str] = []
    late, began = 0, now_ms()
    for table_id, twin_id, due in _waiting(span.since_ms):
        twin, bots = None, len(for_bots)
        with _by_itself(table_id):
            twin = duplicate.glimpse(twin_id) if twin_id else None
        if twin_id and not twin:
            continue
        acted = _attend(table_id, partial(_clock_entry, span=span, for_bots=for_bots, twin=twin))
        # An outage makes every table late, and a duplicate table may have waited for its twin.
        if (acted or len(for_bots) > bots) and due and not twin:
            late += span.since_ms <= due < began - (LATE_MS if acted else BOTS_LATE_MS)
    if late >= CROWD:
        seating.note_overload()
    return for_bots


def lateness() -> float:
    """For how many seconds the table that has waited longest for the server has done so."""
    dues = [due for _, twin, due in _waiting(0) if due and not twin]
    return (now_ms() - min(dues)) / 1000 if dues else 0


def _waiting(since_ms: int) -> list[tuple[str, str | None, int | None]]:
    with connection.cursor() as cursor:
        cursor.execute(WAITING, [now_ms(), since_ms])
        return list(cursor)


def think(table_ids: list[str]) -> None:
    for table_id in table_ids:
        # A bot that fails would fail again, so the most harmless move is played for it.
        while _attend(table_id, _bot_entry, partial(_bot_entry, harmless=True)):
            pass


def _attend(table_id: str, *ways: Callable[[Replica], Entry | None]) -> bool:
    """Submit by the first way that does not fail."""
    for propose in ways:
        with _by_itself(table_id):
            return services.submit(table_id, propose)
    return False


@contextmanager
def _by_itself(table_id: str) -> Iterator[None]:
    """One table's fault must not stop the others."""
    try:
        yield
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Table %s could not be attended to.", table_id)


def _clock_entry(
    replica: Replica, span: pulse.Span, for_bots: list[str], twin: duplicate.Glimpse | None
) -> Entry | None:
    sitting, round = replica.sitting, replica.sitting.match.playing
    due, since = replica.epoch(sitting.due), replica.epoch(sitting.clock_since)
    if since is not None and since < span.since_ms:
        return replica.entry(None, "table", "extend")
    if due is None or due > now_ms():
        return None
    # A lesson plays the other seats itself, so it is due only when it has been left.
    if replica.table.mode == seating.LESSON:
        return replica.entry(None, "table", "abort")
    if sitting.paused:
        return replica.entry(None, "table", "resume")
    if round is None:
        if _awaits_latecomers(replica, span):
            return None
        note = duplicate.next_note(replica, twin) if twin else "deal"
        return replica.entry(None, "table", note) if note else None
    # The player could have moved, or come back, up to that moment only if a pulse came after it.
    if due > span.until_ms and not sitting.bots[round.turn]:
        return None
    if sitting.bot_to_move:
        for_bots.append(replica.id)
        return None
    if sitting.deadline is None:
        return replica.entry(None, "table", "expire")
    return replica.entry(round.turn, "clock", "timeout")


def _awaits_latecomers(replica: Replica, span: pulse.Span) -> bool:
    """The wait before the first deal starts afresh after an outage, as a clock does."""
    sitting, gather_ms = replica.sitting, replica.sitting.settings.gather_ms
    is_gathering = sitting.match.round is None and sitting.deadline == gather_ms
    return is_gathering and span.until_ms < max(replica.table.began_ms, span.since_ms) + gather_ms


def _bot_entry(replica: Replica, harmless: bool = False) -> Entry | None:
    sitting, round = replica.sitting, replica.sitting.match.playing
    if not (round and sitting.bot_to_move) or (replica.epoch(sitting.due) or 0) > now_ms():
        return None
    if harmless or (sitting.settings.stakes and sitting.status[round.turn] == AWAY):
        return replica.entry(round.turn, "bot", "timeout")
    move = move_in(sitting.match, sitting.bots[round.turn] or REGULAR)
    return replica.entry(round.turn, "bot", move)
