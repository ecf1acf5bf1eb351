"""Reading and appending to tables' logs. A batch travels as one JSON parameter, for speed."""

import zlib
from collections.abc import Mapping, Sequence
from operator import itemgetter

import msgspec
from django.db import connection, transaction

from games.engine.record import Record
from games.engine.sitting import LEFT, Entry, Sitting
from games.tables import results
from games.tables.agenda import AHEAD_MS
from games.tables.models import Review, Seat, Table, now_ms
from games.tables.replica import Row

# Only a live table takes entries: once its log is compacted, every number would be free again.
APPEND = f"""
    WITH written AS (
        INSERT INTO tables_logentry (
            table_id, number, since_began, seat, actor, text,
            clock_since_ms, due_ms, for_bot, urgent_ms
        )
        SELECT r->>0, (r->1)::int, (r->2->0)::bigint, (r->2->>1)::smallint, r->2->>2, r->2->>3,
            (r->>3)::bigint, (r->>4)::bigint, (r->5)::bool,
            CASE WHEN (r->>4)::bigint < %(now)s + {AHEAD_MS} THEN %(now)s END
        FROM jsonb_array_elements(%(rows)s::jsonb) AS r
        WHERE (SELECT live FROM tables_table WHERE id = r->>0)
        ON CONFLICT DO NOTHING
        RETURNING table_id
    )
    SELECT coalesce(string_agg(table_id, ' '), '') FROM written
"""
READ = """
    SELECT * FROM (
        SELECT known.key,
            (SELECT record FROM tables_table WHERE id = known.key) AS record,
            (
                SELECT json_agg(json_build_array(since_began, seat, actor, text) ORDER BY number)
                FROM tables_logentry WHERE table_id = known.key AND number >= known.value::int
            )::text AS entries
        FROM json_each_text(%s::json) AS known
        OFFSET 0
    ) AS found WHERE record IS NOT NULL OR entries IS NOT NULL
"""

_entries = msgspec.json.Decoder(list[Entry])


def batch(rows: Sequence[Row]) -> dict[str, str | int]:
    """The parameters of APPEND. One order keeps two batches from deadlocking."""
    return {"rows": msgspec.json.encode(sorted(rows, key=itemgetter(0))).decode(), "now": now_ms()}


def read(known: Mapping[str, int]) -> dict[str, list[Entry]]:
    """For each table that has more entries than are known, the rest of them."""
    if not known:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(READ, [msgspec.json.encode(known).decode()])
        return {
            table: unpack(record).log[known[table] :] if record else _entries.decode(entries)
            for table, record, entries in cursor
        }


def read_each(asked: set[tuple[str, int]]) -> dict[tuple[str, int], list[Entry]]:
    """The same by (table, known), where a table may be asked about twice."""
    least = dict(sorted(asked, reverse=True))
    found = read(least)
    return {(table, known): found.get(table, [])[known - least[table] :] for table, known in asked}


def whole(table_id: str) -> list[Entry]:
    return read({table_id: 0})[table_id]


def append(row: Row) -> bool:
    """False if another entry got there first."""
    return bool(append_each([row]))


def append_each(rows: Sequence[Row]) -> list[Row]:
    """At most one for a table. Returns those that were written."""
    if not rows:
        return []
    with connection.cursor() as cursor:
        cursor.execute(APPEND, batch(rows))
        written = set(cursor.fetchone()[0].split())
    return [row for row in rows if row.table in written]


@transaction.atomic
def append_and_release(row: Row, sitting: Sitting) -> bool:
    """Append an entry with which a player leaves or the match ends, and free those seats."""
    if not append(row):
        return False
    match, seats = sitting.match, Seat.objects.filter(table=row.table)
    left = [seat for seat, status in enumerate(sitting.status) if status == LEFT]
    for seat in left:
        leaving = seats.filter(number=seat, live=True)
        leaving.update(live=False, left_ms=now_ms(), left_behind=match.is_behind(seat))
    if match.winners is not None:
        seats.update(live=False)
        Table.objects.filter(id=row.table).update(live=False)
        Review.objects.create(table_id=row.table)
        results.write(
            table_id=row.table,
            totals=match.standing.totals,
            winners=match.winners,
            sides=match.rules.sides,
            left=left,
            abandoned=sitting.abandoned,
            aborted=match.aborted,
        )
    return True


def pack(record: Record) -> bytes:
    return zlib.compress(msgspec.json.encode(record), 9)


def unpack(stored: bytes | memoryview) -> Record:
    return msgspec.json.decode(zlib.decompress(stored), type=Record)
