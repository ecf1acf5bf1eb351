"""Acting on a table from a request or a task."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from django.db import connection, transaction

from games.engine.refusal import Refusal
from games.engine.round import View
from games.engine.sitting import LEFT, Entry
from games.tables import log, relay
from games.tables.models import now_ms
from games.tables.replica import Replica, Row

CACHED_TABLES = 2048
# An entry that took this long to commit has used up too much of the clock that it started.
STALLED_MS = 3000


@lru_cache(maxsize=CACHED_TABLES)
def _cached(table_id: str) -> tuple[threading.Lock, Replica]:
    return threading.Lock(), Replica.load(table_id)


@contextmanager
def opened(table_id: str) -> Iterator[Replica]:
    """The table as its log has it now, for this thread alone."""
    # A transaction may yet be rolled back, so what it does must not reach the shared copy.
    lock, replica = (_cached.__wrapped__ if connection.in_atomic_block else _cached)(table_id)
    with lock:
        try:
            if not replica.sitting.over:
                for entry in log.read({table_id: replica.sitting.length}).get(table_id, ()):
                    replica.sitting.apply(entry)
            yield replica
        except Refusal:
            raise
        except BaseException:
            replica.forget()
            raise


def view(table_id: str, player_id: int | None) -> View:
    with opened(table_id) as replica:
        if replica.has_gone_players:
            replica.look_at_seats()
        return replica.view(replica.admit(player_id))


def submit(
    table_id: str, propose: Callable[[Replica], Entry | None], *, careful: bool = False
) -> bool:
    """Apply and commit what `propose` makes of the table, asking it again after a lost race."""
    lost = None
    while True:
        with opened(table_id) as replica:
            entry, sitting = propose(replica), replica.sitting
            # If nobody else took the number that was lost, the table takes no more entries.
            if entry is None or sitting.length == lost:
                return False
            gone = sitting.status.count(LEFT)
            sitting.apply(entry, careful=careful)
            row = replica.row(entry)
            releases = sitting.over or sitting.status.count(LEFT) > gone
            if log.append_and_release(row, sitting) if releases else log.append(row):
                break
            lost = row.number
            replica.forget()
    transaction.on_commit(partial(relay.tell, row))
    started_clock = row.clock_since_ms == replica.epoch(entry.ms)
    if started_clock and now_ms() - (row.clock_since_ms or 0) > STALLED_MS:
        submit(table_id, partial(_extension, after=row))
    return True


def _extension(replica: Replica, after: Row) -> Entry | None:
    is_last = replica.sitting.length == after.number + 1
    return replica.entry(None, "table", "extend") if is_last else None
