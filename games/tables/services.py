"""Acting on a table from a request or a task."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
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

type Proposal = Callable[[Replica], Entry | None]


@lru_cache(maxsize=CACHED_TABLES)
def _cached(table_id: str) -> tuple[threading.Lock, Replica]:
    return threading.Lock(), Replica.load(table_id)


@contextmanager
def opened(table_id: str) -> Iterator[Replica]:
    """The table as its log has it now, for this thread alone."""
    with _all_opened([table_id]) as (replica,):
        yield replica


@contextmanager
def _all_opened(table_ids: Iterable[str]) -> Iterator[list[Replica]]:
    # A transaction may yet be rolled back, so what it does must not reach the shared copy.
    load = _cached.__wrapped__ if connection.in_atomic_block else _cached
    replicas = []
    with ExitStack() as held:
        for lock, replica in map(load, sorted(table_ids)):
            held.enter_context(lock)
            replicas.append(replica)
        try:
            missed = log.read({r.id: r.sitting.length for r in replicas if not r.sitting.over})
            for replica in replicas:
                for entry in missed.get(replica.id, ()):
                    replica.sitting.apply(entry)
            yield replicas
        except BaseException as error:
            # A refusal changes nothing at its own table, but others may have entries unwritten.
            if len(replicas) > 1 or not isinstance(error, Refusal):
                for replica in replicas:
                    replica.forget()
            raise


def view(table_id: str, player_id: int | None) -> View:
    with opened(table_id) as replica:
        if replica.has_gone_players:
            replica.look_at_seats()
        return replica.view(replica.admit(player_id))


def submit(table_id: str, propose: Proposal, *, careful: bool = False) -> bool:
    """Apply and commit what `propose` makes of the table, asking it again after a lost race."""
    lost = None
    while True:
        with opened(table_id) as replica:
            entry, sitting = propose(replica), replica.sitting
            # If nobody else took the number that was lost, the table takes no more entries.
            if entry is None or sitting.length == lost:
                return False
            row, releases = _apply(replica, entry, careful)
            if log.append_and_release(row, sitting) if releases else log.append(row):
                break
            lost = row.number
            replica.forget()
    _announce([row], {table_id: replica})
    return True


def submit_each(table_ids: Iterable[str], propose: Proposal) -> set[str]:
    """The same in one read and one commit, with no second try. Returns the tables that changed."""
    with _all_opened(table_ids) as replicas:
        applied = {each: _apply(each, entry) for each in replicas if (entry := propose(each))}
        written = log.append_each([row for row, releases in applied.values() if not releases])
        for replica, (row, releases) in applied.items():
            if releases and log.append_and_release(row, replica.sitting):
                written.append(row)
            elif row not in written:
                replica.forget()
    _announce(written, {each.id: each for each in replicas})
    return {row.table for row in written}


def _apply(replica: Replica, entry: Entry, careful: bool = False) -> tuple[Row, bool]:
    """Its row, and whether that frees a seat."""
    sitting, gone = replica.sitting, replica.sitting.status.count(LEFT)
    sitting.apply(entry, careful=careful)
    return replica.row(entry), sitting.over or sitting.status.count(LEFT) > gone


def _announce(rows: list[Row], replicas: Mapping[str, Replica]) -> None:
    if rows:
        transaction.on_commit(partial(relay.tell, rows))
    for row in rows:
        started_clock = row.clock_since_ms == replicas[row.table].epoch(row.entry.ms)
        if started_clock and now_ms() - (row.clock_since_ms or 0) > STALLED_MS:
            submit(row.table, partial(_extension, after=row))


def _extension(replica: Replica, after: Row) -> Entry | None:
    is_last = replica.sitting.length == after.number + 1
    return replica.entry(None, "table", "extend") if is_last else None
