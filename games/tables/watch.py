"""A table, and the sockets that one web process has open on it."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.utils import translation
from msgspec.json import encode

from accounts.together import Together
from games.engine.refusal import Refusal
from games.engine.sitting import Effect, Entry
from games.tables import log, wording
from games.tables.feed import Feed
from games.tables.replica import Replica, Row
from games.tables.wire import Push

# Off Channels' one database thread, where a slow query would stall every table.
look_at_seats = database_sync_to_async(Replica.look_at_seats, thread_sensitive=False)
whole = database_sync_to_async(log.whole, thread_sensitive=False)

type Reader = Together[tuple[str, int], list[Entry]]


class Viewer(NamedTuple):
    seat: int | None
    language: str
    push: Push
    hang_up: Callable[[], None]

    def send(self, kind: str, body: dict[str, Any]) -> None:
        self.push(encode({"type": kind, **body}))

    def refuse(self, refusal: Refusal, **more: Any) -> None:
        with translation.override(self.language):
            self.send("error", wording.shown(refusal) | more)


class Lock(asyncio.Lock):
    _locked: bool

    def take(self) -> bool:
        """Acquire it only if that needs no waiting, so a callback can."""
        if self._locked or self._waiters:
            return False
        self._locked = True
        return True


class Watch:
    """Hold `lock` to call its methods: while a move awaits its commit, nothing may show it."""

    def __init__(self, replica: Replica, reader: Reader) -> None:
        self.replica = replica
        self.lock = Lock()
        self.viewers: list[Viewer] = []
        # As bits, the seats with a socket open: as last told, on this node, and on the others.
        self.online = self.online_here = self.online_elsewhere = 0
        # When all viewers were last sent something. Private moves must not shift the beats.
        self.spoke_at = time.monotonic()
        # Set once the replica may hold an entry that the log does not.
        self.spoilt = False
        self._reader = reader
        self._feed = Feed(replica.sitting)
        self._status = list(replica.sitting.status)

    def set_viewers(self, viewers: list[Viewer]) -> None:
        self.viewers = viewers
        self.online_here = sum({1 << each.seat for each in viewers if each.seat is not None})

    async def hear(self, row: Row) -> None:
        """Take in an entry that another process committed."""
        if row.number > self.replica.sitting.length:
            await self.catch_up()
        else:
            self.absorb(row.number, [row.entry])

    async def catch_up(self) -> None:
        known = self.replica.sitting.length
        self.absorb(known, await self._reader((self.replica.id, known)) or [])

    def absorb(self, first: int, entries: list[Entry]) -> None:
        """Apply those of the entries, numbered from `first`, that are new."""
        sitting = self.replica.sitting
        for entry in entries[sitting.length - first :]:
            effect = sitting.apply(entry)
            if self.viewers:
                self.tell(entry, effect)
        if not self.viewers:
            self._feed, self._status = Feed(sitting), list(sitting.status)

    def show(self, viewer: Viewer) -> None:
        with translation.override(viewer.language):
            viewer.send("view", self.replica.view(viewer.seat))
        self._beat([viewer])

    def beat(self) -> None:
        self.spoke_at = time.monotonic()
        self._beat(self.viewers)

    def _beat(self, viewers: list[Viewer]) -> None:
        sitting = self.replica.sitting
        beat = {
            "type": "beat",
            "seq": None,
            "ms": self.replica.ms_left(),
            "status": sitting.status,
            "online": [bool(bot or self.online >> n & 1) for n, bot in enumerate(sitting.bots)],
        }
        if sitting.paused:
            beat["paused"] = True
        for viewer in viewers:
            beat["seq"] = sitting.seq(viewer.seat)
            viewer.push(encode(beat))

    def tell(self, entry: Entry, effect: Effect, mover: Viewer | None = None) -> None:
        events = self._feed.events(entry, effect, self.replica.ms_left())
        if mover:
            mover.push(encode(events[mover.seat] | {"ok": True}))
        shared = events.get(None)
        text = encode(shared)
        for viewer in self.viewers:
            if viewer is not mover and (event := events.get(viewer.seat)):
                viewer.push(text if event is shared else encode(event))
        if effect.seen:
            self.spoke_at = time.monotonic()
        if not events or self._status != self.replica.sitting.status:
            self._status = list(self.replica.sitting.status)
            self.beat()

    async def start_over(self) -> None:
        """After a lost race: fold the log afresh, and tell what the viewers have not yet heard."""
        replica, heard = self.replica, self.replica.sitting.length - 1
        entries = await whole(replica.id)
        replica.forget()
        for entry in entries[:heard]:
            replica.sitting.apply(entry)
        self._feed, self.spoilt = Feed(replica.sitting), False
        self.absorb(0, entries)
