"""What the server does unasked: deals, timeouts and bots' moves.

Each step looks at the table afresh, so it is harmless when run twice, late or never.
"""

import logging
from collections.abc import Callable
from functools import partial

from django.db import DatabaseError, connection

from games.bots import REGULAR, move_in
from games.engine.sitting import AWAY, Entry
from games.tables import duplicate, seating, services
from games.tables.models import Pulse, now_ms
from games.tables.replica import Replica

# A longer silence from the web processes is an outage.
GAP_MS = 1500
# With this many tables waiting this long for the server, it is overloaded.
CROWD, LATE_MS = 40, 3000

PULSE = f"""
    INSERT INTO tables_pulse AS pulse (id, since_ms, until_ms) VALUES (1, %(now)s, %(now)s)
    ON CONFLICT (id) DO UPDATE SET
        since_ms = CASE WHEN %(interrupted)s OR %(now)s - pulse.until_ms > {GAP_MS}
            THEN %(now)s ELSE pulse.since_ms END,
        until_ms = greatest(pulse.until_ms, %(now)s)
"""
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
    pulse = Pulse.objects.first()
    if pulse is None or now_ms() - pulse.until_ms > GAP_MS:
        return []
    waiting = _waiting(pulse.since_ms)
    # An outage makes every table late, and a duplicate table may be waiting for its twin.
    late = [due for _, twin, due in waiting if due and not twin and due >= pulse.since_ms]
    if sum(due < now_ms() - LATE_MS for due in late) >= CROWD:
        seating.note_overload()
    for_bots: list[str] = []
    for table_id, twin_id, _ in waiting:
        twin = duplicate.glimpse(twin_id) if twin_id else None
        _attend(table_id, partial(_clock_entry, pulse=pulse, for_bots=for_bots, twin=twin))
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
    """Submit by the first way that does not fail. One table's fault must not stop the others."""
    for propose in ways:
        try:
            return services.submit(table_id, propose)
        except DatabaseError:
            raise
        except Exception:
            logger.exception("Table %s could not be attended to.", table_id)
    return False


def _clock_entry(
    replica: Replica, pulse: Pulse, for_bots: list[str], twin: duplicate.Glimpse | None
) -> Entry | None:
    sitting, round = replica.sitting, replica.sitting.match.playing
    due, since = replica.epoch(sitting.due), replica.epoch(sitting.clock_since)
    if since is not None and since < pulse.since_ms:
        return replica.entry(None, "table", "extend")
    if due is None or due > now_ms():
        return None
    # A lesson plays the other seats itself, so it is due only when it has been left.
    if replica.table.mode == seating.LESSON:
        return replica.entry(None, "table", "abort")
    if sitting.paused:
        return replica.entry(None, "table", "resume")
    if round is None:
        note = duplicate.next_note(replica, twin) if twin else "deal"
        return replica.entry(None, "table", note) if note else None
    if sitting.bot_to_move:
        for_bots.append(replica.id)
        return None
    # The player could have moved right up to that moment only if a pulse came after it.
    if due > pulse.until_ms:
        return None
    if sitting.deadline is None:
        return replica.entry(None, "table", "expire")
    return replica.entry(round.turn, "clock", "timeout")


def _bot_entry(replica: Replica, harmless: bool = False) -> Entry | None:
    sitting, round = replica.sitting, replica.sitting.match.playing
    if not (round and sitting.bot_to_move) or (replica.epoch(sitting.due) or 0) > now_ms():
        return None
    if harmless or (sitting.settings.stakes and sitting.status[round.turn] == AWAY):
        return replica.entry(round.turn, "bot", "timeout")
    move = move_in(sitting.match, sitting.bots[round.turn] or REGULAR)
    return replica.entry(round.turn, "bot", move)
