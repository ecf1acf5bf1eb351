"""A table, and the sockets that one web process has open on it."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

from channels.db import database_sync_to_async
from msgspec.json import encode

from accounts.together import Together
from games.engine.refusal import Refusal
from games.engine.sitting import Effect, Entry
from games.tables import log
from games.tables.feed import Feed
from games.tables.messages import MoveCommand
from games.tables.replica import Replica, Row
from games.tables.wire import Push
from games.tables.writer import Writer

# Off Channels' one database thread, where a slow query would stall every table.
look_at_seats = database_sync_to_async(Replica.look_at_seats, thread_sensitive=False)
whole = database_sync_to_async(log.whole, thread_sensitive=False)
append_last = database_sync_to_async(log.append_and_release, thread_sensitive=False)

type Reader = Together[tuple[str, int], list[Entry]]


class Viewer(NamedTuple):
    seat: int | None
    push: Push
    hang_up: Callable[[], None]


class Watch:
    """Hold `lock` to call its methods: while a move awaits its commit, nothing may show it."""

    def __init__(self, replica: Replica, writer: Writer, reader: Reader) -> None:
        self.replica = replica
        self.lock = asyncio.Lock()
        self.viewers: list[Viewer] = []
        # The seats with a socket open on any node, and on this one, as bits.
        self.online = self.online_here = 0
        # When all viewers were last sent something. Private moves must not shift the beats.
        self.spoke_at = time.monotonic()
        # Set once the replica may hold an entry that the log does not.
        self.spoilt = False
        self._writer, self._reader = writer, reader
        self._feed = Feed(replica.sitting)
        self._status = list(replica.sitting.status)

    def set_viewers(self, viewers: list[Viewer]) -> None:
        self.viewers = viewers
        self.online_here = sum({1 << each.seat for each in viewers if each.seat is not None})

    async def play(self, viewer: Viewer, command: MoveCommand) -> Row | None:
        """Answer a move. Returns its row if that ended the match, which the writer did not see."""
        replica = self.replica
        if command.seq > replica.sitting.seq(viewer.seat):
            await self.catch_up()
        while entry := replica.entry_for(viewer.seat, command):
            sitting = replica.sitting
            self.spoilt = True
            try:
                effect = sitting.apply(entry, careful=command.careful)
            except Refusal:
                self.spoilt = False
                raise
            row = replica.row(entry)
            if await (append_last(row, sitting) if sitting.over else self._writer.append(row)):
                self.spoilt = False
                self._tell(entry, effect, viewer)
                return row if sitting.over else None
            await self._start_over()
        viewer.push(encode({"type": "ok", "seq": command.seq + 1, "ok": True}))
        return None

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
                self._tell(entry, effect)
        if not self.viewers:
            self._feed, self._status = Feed(sitting), list(sitting.status)

    def show(self, viewer: Viewer) -> None:
        viewer.push(encode({"type": "view", **self.replica.view(viewer.seat)}))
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

    def _tell(self, entry: Entry, effect: Effect, mover: Viewer | None = None) -> None:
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

    async def _start_over(self) -> None:
        """After a lost race: fold the log afresh, and tell what the viewers have not yet heard."""
        replica, heard = self.replica, self.replica.sitting.length - 1
        entries = await whole(replica.id)
        replica.forget()
        for entry in entries[:heard]:
            replica.sitting.apply(entry)
        self._feed, self.spoilt = Feed(replica.sitting), False
        self.absorb(0, entries)
