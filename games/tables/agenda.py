"""Which tables are waiting for the server, without reading every live table at every sweep.

A survey of them all, every few seconds, notes those that fall due before the next. Any other that
does so is new, or has taken an entry that was marked urgent; an index finds each kind.
"""

from typing import NamedTuple

from django.db import connection

from games.tables.models import now_ms

AHEAD_MS = 4000
# Of the clocks that an outage cut into, a survey notes those about to run out, and this many more.
# Most of the others' players will have moved by the next.
MORE_CUT_OFF = 400

LIVE = "SELECT id FROM tables_table WHERE live AND record IS NULL"
LIKELY = f"""
    SELECT string_to_table(%(noted)s, ' ') COLLATE "C"
    UNION SELECT table_id FROM tables_logentry WHERE urgent_ms >= %(lately)s
    UNION {LIVE} AND began_ms >= %(lately)s
"""
WAITING = """
    SELECT * FROM ({tables}) AS asked (id)
    LEFT JOIN LATERAL (
        SELECT number, clock_since_ms, due_ms, for_bot FROM tables_logentry
        WHERE table_id = asked.id ORDER BY number DESC LIMIT 1
    ) AS last ON true,
    LATERAL (
        SELECT twin_id, mode, began_ms FROM tables_table WHERE id = asked.id AND live OFFSET 0
    ) AS its
    WHERE number IS NULL OR due_ms <= %(due)s OR clock_since_ms < %(since)s
    ORDER BY due_ms NULLS FIRST
"""


class Waiting(NamedTuple):
    """A live table and its last entry, if it has one."""

    id: str
    number: int | None
    clock_since_ms: int | None
    due_ms: int | None
    for_bot: bool | None
    twin_id: str | None
    mode: str
    began_ms: int


class Agenda:
    """Only a cache: a new one begins with a survey."""

    def __init__(self) -> None:
        self._noted = ""
        self._surveyed_ms = self._since_ms = 0

    def waiting(self, since_ms: int) -> list[Waiting]:
        """Those that are due or have no entry, and those whose clocks began before `since_ms`."""
        now = now_ms()
        if since_ms != self._since_ms or not 0 <= now - self._surveyed_ms < AHEAD_MS:
            found = survey(now + AHEAD_MS, since_ms)
            soon = sum((each.due_ms or 0) <= now + AHEAD_MS for each in found)
            self._noted = " ".join(each.id for each in found[: soon + MORE_CUT_OFF])
            self._surveyed_ms, self._since_ms = now, since_ms
        # What was stamped just before the survey may have been committed just after it.
        lately = self._surveyed_ms - AHEAD_MS
        return _ask(LIKELY, due=now, since=since_ms, noted=self._noted, lately=lately)


def survey(due_ms: int, since_ms: int = 0) -> list[Waiting]:
    return _ask(LIVE, due=due_ms, since=since_ms)


def _ask(tables: str, **values: int | str) -> list[Waiting]:
    with connection.cursor() as cursor:
        cursor.execute(WAITING.format(tables=tables), values)
        return list(map(Waiting._make, cursor.fetchall()))
