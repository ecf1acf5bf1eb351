"""The sockets' way into the log: moves that wait together share one commit."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from statistics import fmean
from typing import Any

import psycopg
from django.db import connection
from prometheus_client import Counter, Histogram

from games.tables import log, pulse
from games.tables.models import now_ms
from games.tables.replica import Row

PULSE_S = 0.25
# With this many tables moving in one pulse, commits keep a step apart, so that more share each.
BUSY_TABLES = 40
# A step is as long as this many moves take to come, here or from other nodes, within bounds.
MOVES_A_STEP, SHORTEST_STEP_S, LONGEST_STEP_S = 20, 0.012, 0.018
# A busy process whose moves wait this long, for so many pulses in a row, is overloaded.
LATE_S, LATE_PULSES = 0.08, 4
# Django's own additions to psycopg's connection parameters.
DJANGO_ONLY = ("context", "cursor_factory", "prepare_threshold")

MOVES = Counter("chaikhana_socket_moves", "Moves committed from this process's sockets.")
COMMITS = Histogram(
    "chaikhana_commit_seconds", "Of a batch of moves.", buckets=(0.002, 0.01, 0.05, 1)
)

# Is told True once its row is committed, False if another got there first, or None if in doubt.
type Settle = Callable[[bool | None], None]

logger = logging.getLogger(__name__)


class Writer:
    def __init__(self) -> None:
        self._connection: psycopg.AsyncConnection[Any] | None = None
        self._connecting = asyncio.Lock()
        self._waiting: dict[str, tuple[Row, Settle]] = {}
        self._waiting_since = 0.0
        self._wanted = asyncio.Event()
        # Since the last pulse: the tables that have moved, and how long each batch waited.
        self._moving: set[str] = set()
        self._waits: list[float] = []
        # Since the last pulse too: how many moves were made here, or heard of.
        self.traffic = 0
        # None unless it is busy.
        self._step_s: float | None = None
        self._late_pulses = 0
        self._is_down = False

    def append(self, row: Row, settle: Settle) -> None:
        """One row at a time for a table."""
        if not self._waiting:
            self._waiting_since = time.monotonic()
            self._wanted.set()
        self._waiting[row.table] = row, settle

    async def write(self) -> None:
        began = 0.0
        while True:
            if self._step_s:
                await _rest_until(began + self._step_s)
            await self._wanted.wait()
            self._wanted.clear()
            waiting, since, began = self._waiting, self._waiting_since, time.monotonic()
            self._waiting, written = {}, None
            try:
                with suppress(psycopg.Error):
                    written = await self._commit([row for row, _ in waiting.values()])
                    COMMITS.observe(time.monotonic() - began)
                    self._waits.append(time.monotonic() - since)
            finally:
                for table, (_, settle) in waiting.items():
                    settle(None if written is None else table in written)

    async def _commit(self, rows: list[Row]) -> set[str]:
        (answer,) = await (await self._execute(log.APPEND, log.batch(rows))).fetchall()
        written = set(answer[0].split())
        self._moving |= written
        self.traffic += len(written)
        MOVES.inc(len(written))
        return written

    async def pulse(self) -> None:
        """Record that players can move, over the very connection that their moves need."""
        # A new process has no sockets: its players were cut off.
        pulse.interrupted.set()
        while True:
            is_busy = len(self._moving) >= BUSY_TABLES
            self._step_s = _step_for(self.traffic) if is_busy else None
            is_late = is_busy and fmean(self._waits) > LATE_S
            self._late_pulses = self._late_pulses + 1 if is_late else 0
            self._moving, self._waits, self.traffic = set(), [], 0
            await self._beat()
            await asyncio.sleep(PULSE_S)

    async def _beat(self) -> None:
        interrupted = pulse.interrupted.is_set()
        if interrupted:
            pulse.interrupted.clear()
        try:
            await pulse.check_proxy()
            beat = {"node": pulse.NODE, "now": now_ms(), "interrupted": interrupted}
            await self._execute(pulse.BEAT, beat)
            self._is_down = False
        except (psycopg.Error, OSError) as error:
            pulse.interrupted.set()
            if not self._is_down:
                part = "proxy" if isinstance(error, OSError) else "database"
                logger.warning("The %s does not answer; clocks wait. %s", part, error)
            self._is_down = True

    @property
    def is_overloaded(self) -> bool:
        return self._late_pulses >= LATE_PULSES

    async def close(self) -> None:
        """This node's players have been told to go elsewhere, so no clock need wait for it."""
        with suppress(psycopg.Error):
            await self._execute(pulse.LEAVE, {"node": pulse.NODE, "now": now_ms()})
        if self._connection:
            await self._connection.close()

    async def _execute(self, query: str, values: Any) -> psycopg.AsyncCursor[Any]:
        async with self._connecting:
            if self._connection is None or self._connection.closed:
                given = connection.get_connection_params()
                self._connection = await psycopg.AsyncConnection.connect(
                    **{key: given[key] for key in given if key not in DJANGO_ONLY}, autocommit=True
                )
        return await self._connection.execute(query, values)


def _step_for(traffic: int) -> float:
    return min(max(PULSE_S * MOVES_A_STEP / traffic, SHORTEST_STEP_S), LONGEST_STEP_S)


async def _rest_until(moment: float) -> None:
    """Stop the whole event loop, which then reads at one waking all the moves that have come.

    Waking for each move costs more than the move does, since it finds the caches cold.
    """
    await _let_sockets_run()
    time.sleep(max(0, moment - time.monotonic()))  # noqa: ASYNC251
    await _let_sockets_run()


async def _let_sockets_run() -> None:
    """Two turns of the loop: to read and then apply, or to tell and then write."""
    await asyncio.sleep(0)
    await asyncio.sleep(0)
