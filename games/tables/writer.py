"""The sockets' way into the log: moves that wait together share one commit."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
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
STEP_S = 0.012
# A busy process whose pulses are this late, so many times in a row, is overloaded.
LATE_S, LATE_PULSES = 0.2, 4
# Django's own additions to psycopg's connection parameters.
DJANGO_ONLY = ("context", "cursor_factory", "prepare_threshold")

MOVES = Counter("chaikhana_socket_moves", "Moves committed from this process's sockets.")
COMMITS = Histogram(
    "chaikhana_commit_seconds", "Of a batch of moves.", buckets=(0.002, 0.01, 0.05, 1)
)

logger = logging.getLogger(__name__)


class Writer:
    def __init__(self, on_written: Callable[[list[Row]], None]) -> None:
        self._on_written = on_written
        self._connection: psycopg.AsyncConnection[Any] | None = None
        self._connecting = asyncio.Lock()
        self._waiting: list[tuple[Row, asyncio.Future[bool]]] = []
        self._wanted = asyncio.Event()
        self._moving: set[str] = set()
        self._busy = False
        self._late_pulses = 0
        self._is_down = False

    def append(self, row: Row) -> asyncio.Future[bool]:
        """True once committed, False if another entry got there first, or else psycopg's error."""
        written: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((row, written))
        self._wanted.set()
        return written

    async def write(self) -> None:
        began = 0.0
        while True:
            if self._busy:
                await _rest_until(began + STEP_S)
            await self._wanted.wait()
            self._wanted.clear()
            waiting, self._waiting = self._waiting, []
            rows, began = [row for row, _ in waiting], time.monotonic()
            try:
                (answer,) = await (await self._execute(log.APPEND, log.batch(rows))).fetchall()
            except psycopg.Error as error:
                for _, written in waiting:
                    if not written.cancelled():
                        written.set_exception(error)
                continue
            tables = set(answer[0].split())
            for row, written in waiting:
                if not written.cancelled():
                    written.set_result(row.table in tables)
            self._moving |= tables
            MOVES.inc(len(tables))
            COMMITS.observe(time.monotonic() - began)
            self._on_written([row for row in rows if row.table in tables])

    async def pulse(self) -> None:
        """Record that players can move, over the very connection that their moves need."""
        # A new process has no sockets: its players were cut off.
        pulse.interrupted.set()
        while True:
            began = time.monotonic()
            self._busy, self._moving = len(self._moving) >= BUSY_TABLES, set()
            await self._beat()
            await asyncio.sleep(PULSE_S)
            is_late = self._busy and time.monotonic() - began > PULSE_S + LATE_S
            self._late_pulses = self._late_pulses + 1 if is_late else 0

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
