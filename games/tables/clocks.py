"""What the server does unasked: deals, timeouts and bots' moves.

Each step looks at the table afresh, so it is harmless when run twice, late or never.
"""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import batched

from django.db import DatabaseError

from games.bots import REGULAR, move_in
from games.engine.sitting import AWAY, IDLE_MS, Entry
from games.tables import agenda, duplicate, log, pulse, relay, seating, services
from games.tables.agenda import Waiting
from games.tables.models import now_ms
from games.tables.replica import Replica, Row

# With this many tables waiting this long for the server, it is overloaded. Bots get longer:
# they run at a low priority, and cost nobody time on a clock.
CROWD, LATE_MS, BOTS_LATE_MS = 40, 3000, 15_000
# These share a commit, so the first one's clock runs while the rest are thought about.
AT_ONCE = 25
# To renew thousands of clocks at once would stall the web processes: another outage.
EXTENDED_AT_ONCE = 100

logger = logging.getLogger(__name__)
_agenda = agenda.Agenda()


def sweep() -> list[str]:
    """Deal and fire what is due. Returns the tables at which a bot should move."""
    span = pulse.read()
    if span is None or now_ms() - span.heard_ms > pulse.GAP_MS:
        return []
    began, waiting = now_ms(), _agenda.waiting(span.since_ms)
    cut_off, for_bots, due = [], [], []
    for each in waiting:
        if _was_cut_off(each.clock_since_ms, span):
            cut_off.append(each)
        elif each.for_bot and each.mode != seating.LESSON:
            for_bots.append(each.id)
        else:
            due.append(each)
    propose = partial(_clock_entry, span=span, for_bots=for_bots)
    acted = _attend([each.id for each in due if not each.twin_id], propose)
    for each in due:
        if each.twin_id:
            with _by_itself(each.id):
                services.submit(each.id, partial(propose, twin=duplicate.glimpse(each.twin_id)))
    if extended := log.append_each(list(map(_extension, cut_off[:EXTENDED_AT_ONCE]))):
        relay.tell(extended)

    patience = dict.fromkeys(for_bots, BOTS_LATE_MS) | dict.fromkeys(acted, LATE_MS)
    # An outage makes every table late.
    late = (
        span.since_ms <= each.due_ms < began - patience[each.id]
        for each in waiting
        if each.id in patience and each.due_ms
    )
    if sum(late) >= CROWD:
        seating.note_overload()
    return for_bots


def lateness() -> float:
    """For how many seconds the table that has waited longest for the server has done so."""
    dues = [each.due_ms for each in agenda.survey(now_ms()) if each.due_ms and not each.twin_id]
    return (now_ms() - min(dues)) / 1000 if dues else 0


def think(table_ids: list[str]) -> None:
    for some in batched(table_ids, AT_ONCE):
        moving = set(some)
        while moving:
            # A bot that fails would fail again, so the most harmless move is played for it.
            moving = _attend(moving, _bot_entry, partial(_bot_entry, harmless=True))


def _attend(table_ids: Iterable[str], *ways: services.Proposal) -> set[str]:
    """Submit in batches. If one fails, each of its tables takes the first way that does not."""
    changed: set[str] = set()
    for some in batched(table_ids, AT_ONCE):
        with _by_itself(" or ".join(some)):
            changed |= services.submit_each(some, ways[0])
            continue
        for table_id in some:
            for propose in ways:
                with _by_itself(table_id):
                    changed |= services.submit_each([table_id], propose)
                    break
    return changed


@contextmanager
def _by_itself(table_id: str) -> Iterator[None]:
    """One table's fault must not stop the others."""
    try:
        yield
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Table %s could not be attended to.", table_id)


def _was_cut_off(clock_since_ms: int | None, span: pulse.Span) -> bool:
    return clock_since_ms is not None and clock_since_ms < span.since_ms


def _extension(table: Waiting) -> Row:
    """The same clock, from now. An outage stops every table: too many to fold each one's log."""
    now, length = now_ms(), min((table.due_ms or 0) - (table.clock_since_ms or 0), IDLE_MS)
    entry = Entry(now - table.began_ms, None, "table", "extend")
    return Row(table.id, (table.number or 0) + 1, entry, now, now + length)


def _clock_entry(
    replica: Replica, span: pulse.Span, for_bots: list[str], twin: duplicate.Glimpse | None = None
) -> Entry | None:
    sitting, round = replica.sitting, replica.sitting.match.playing
    due = replica.epoch(sitting.due)
    if due is None or due > now_ms() or _was_cut_off(replica.epoch(sitting.clock_since), span):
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
