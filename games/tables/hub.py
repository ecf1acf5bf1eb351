"""One web process's tables: it keeps their watches current, and their sockets' hearts beating."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from functools import reduce
from itertools import batched
from operator import or_
from typing import Any

import msgspec
import psycopg
import redis.asyncio as redis
from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError
from prometheus_client import Gauge

from accounts.together import Together
from games.tables import log, pulse, relay, seating
from games.tables.replica import Replica, Row, seats_at
from games.tables.watch import Viewer, Watch
from games.tables.writer import Writer

TICK_S = 0.5
SILENCE_S = 3.5
# Moves wait while these tables' beats are sent, so the batches are spread over half a tick.
BEATS_AT_ONCE = 50
ANNOUNCE_S = 2
# A node that has announced nothing for this long is gone; if it is this one, so is Valkey.
NODE_GONE_S = 5

OUTAGES = (psycopg.Error, DatabaseError)

SOCKETS = Gauge("chaikhana_table_sockets", "Open on this process.")

logger = logging.getLogger(__name__)
read = database_sync_to_async(log.read, thread_sensitive=False)


class Hub:
    def __init__(self) -> None:
        self.writer = Writer()
        self._seats_at, self._reader = Together(seats_at), Together(log.read_each)
        self._node = secrets.token_hex(8)
        self._watches: dict[str, Watch] = {}
        # By node: when it was last heard, and who is online there.
        self._others: dict[str, tuple[float, dict[str, int]]] = {}
        self._valkey = redis.Redis.from_url(settings.REDIS_URL)
        self._listening = False
        self._outbox: list[Row] = []
        self._has_news = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()

    async def watch(self, table_id: str) -> Watch:
        if table_id not in self._watches:
            seats = await self._seats_at(table_id)
            if table_id not in self._watches:
                watch = self._watches[table_id] = Watch(Replica.of_seats(seats), self._reader)
                watch.online = watch.online_elsewhere = self._online_elsewhere(table_id)
        return self._watches[table_id]

    def join(self, watch: Watch, viewer: Viewer) -> None:
        """Call it with the watch's lock, once it has caught up."""
        if viewer.seat is not None and not watch.online >> viewer.seat & 1:
            watch.online |= 1 << viewer.seat
            watch.beat()
        watch.set_viewers([*watch.viewers, viewer])
        watch.show(viewer)

    def release(self, watch: Watch) -> None:
        if watch.spoilt:
            self.drop(watch)
        watch.lock.release()

    def drop(self, watch: Watch) -> None:
        """Give up a table whose state is in doubt. Its clients reconnect and resend."""
        if watch.spoilt:
            pulse.interrupted.set()
        watch.spoilt = True
        if self._watches.get(watch.replica.id) is watch:
            del self._watches[watch.replica.id]
        for viewer in watch.viewers:
            viewer.hang_up()
        watch.set_viewers([])

    def spread(self, row: Row) -> None:
        if self._others:
            self._outbox.append(row)
            self._has_news.set()

    def spawn(self, job: Coroutine[Any, Any, None], eager: bool = False) -> None:
        task = asyncio.Task(job, loop=self._loop, eager_start=eager)
        if not task.done():
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def start(self) -> None:
        SOCKETS.set_function(lambda: sum(len(w.viewers) for w in list(self._watches.values())))
        for loop in (self.writer.write, self.writer.pulse, self._listen, self._speak, self._tick):
            self.spawn(_for_ever(loop))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.writer.close()
        await self._valkey.aclose()

    async def _listen(self) -> None:
        while True:
            with suppress(redis.RedisError, OSError):
                async with self._valkey.pubsub(ignore_subscribe_messages=True) as channel:
                    await channel.subscribe(relay.CHANNEL)
                    messages = channel.listen()
                    while True:
                        async with asyncio.timeout(NODE_GONE_S):
                            message = await anext(messages)
                        with suppress(msgspec.DecodeError):
                            self._hear(relay.decode(message["data"]))
            self._listening = False
            await asyncio.sleep(TICK_S)

    def _hear(self, news: relay.News) -> None:
        self._listening = True
        if news.node == self._node:
            return
        if news.online is not None:
            self._note_online(news.node, news.online)
        for row in news.rows:
            if watch := self._watches.get(row.table):
                self.writer.traffic += 1
                # Eagerly, since few have anything to wait for.
                self.spawn(self._pass_on(watch, row), eager=True)

    async def _pass_on(self, watch: Watch, row: Row) -> None:
        async with watch.lock:
            with suppress(*OUTAGES):
                if not watch.spoilt:
                    await watch.hear(row)

    def _note_online(self, node: str, online: dict[str, int]) -> None:
        _, before = self._others.get(node, (0, {}))
        self._others[node] = time.monotonic(), online
        for table_id, _ in before.items() ^ online.items():
            if watch := self._watches.get(table_id):
                watch.online_elsewhere = self._online_elsewhere(table_id)

    def _online_elsewhere(self, table_id: str) -> int:
        return reduce(or_, (online.get(table_id, 0) for _, online in self._others.values()), 0)

    async def _speak(self) -> None:
        announced = 0.0
        while True:
            news = relay.News(self._node, self._outbox)
            self._outbox = []
            self._has_news.clear()
            if time.monotonic() - announced >= ANNOUNCE_S:
                announced = time.monotonic()
                news.online = {table: each.online_here for table, each in self._watches.items()}
            with suppress(redis.RedisError, OSError):
                await self._valkey.publish(relay.CHANNEL, relay.encode(news))
            with suppress(TimeoutError):
                async with asyncio.timeout(announced + ANNOUNCE_S - time.monotonic()):
                    await self._has_news.wait()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK_S)
            with suppress(*OUTAGES):
                await self._attend()
                if self.writer.is_overloaded:
                    await database_sync_to_async(seating.note_overload, thread_sensitive=False)()

    async def _attend(self) -> None:
        now = time.monotonic()
        for node, (heard, _) in list(self._others.items()):
            if now - heard >= NODE_GONE_S:
                self._note_online(node, {})
                del self._others[node]
        silent_since, due = now - SILENCE_S, []
        for watch in list(self._watches.values()):
            online = watch.online_here | watch.online_elsewhere
            is_silent = watch.spoke_at <= silent_since
            if (
                online == watch.online and self._listening and not is_silent
            ) or watch.lock.locked():
                continue
            if online != watch.online:
                watch.online = online
                watch.beat()
            elif is_silent and not watch.viewers:
                self.drop(watch)
            else:
                due.append(watch)
        for some in batched(due, BEATS_AT_ONCE):
            await self._beat(some)
            await asyncio.sleep(TICK_S / 2 * len(some) / max(len(due), 10 * BEATS_AT_ONCE))

    async def _beat(self, watches: Iterable[Watch]) -> None:
        """A beat vouches for its number, so the log is asked first."""
        now = time.monotonic()
        # A locked one may hold an entry that will never reach the log.
        due = {each: each.replica.sitting.length for each in watches if not each.lock.locked()}
        live = {w.replica.id: known for w, known in due.items() if not w.replica.sitting.over}
        missed = await read(live) if live else {}
        for watch, known in due.items():
            if not (watch.lock.locked() or watch.spoilt):
                watch.absorb(known, missed.get(watch.replica.id, []))
                if now - watch.spoke_at >= SILENCE_S:
                    watch.beat()


async def _for_ever(loop: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await loop()
        except Exception:
            logger.exception("One of the tables' loops failed, and starts again.")
            await asyncio.sleep(TICK_S)


_running: list[Hub] = []


def current() -> Hub:
    return _running[-1]


@asynccontextmanager
async def running() -> AsyncIterator[Hub]:
    hub = Hub()
    hub.start()
    _running.append(hub)
    try:
        yield hub
    finally:
        _running.remove(hub)
        await hub.stop()
