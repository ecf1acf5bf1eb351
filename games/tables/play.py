"""A move's way from a socket, through the rules and the log, to the seats.

It goes by callbacks. A task and a future for each move would cost more than the rules do.
"""

import logging
from collections.abc import Awaitable, Callable

from channels.db import database_sync_to_async

from games.engine.refusal import Refusal
from games.engine.sitting import Effect
from games.tables import log
from games.tables.hub import OUTAGES, Hub
from games.tables.messages import MoveCommand
from games.tables.replica import STALE, Row
from games.tables.watch import Viewer, Watch

append_last = database_sync_to_async(log.append_and_release, thread_sensitive=False)

logger = logging.getLogger(__name__)


class Play:
    """Start it with the watch's lock, which it releases once it has answered.

    Each step returns whether another is to follow.
    """

    __slots__ = ("_command", "_effect", "_hub", "_row", "_viewer", "_watch")
    _effect: Effect
    _row: Row

    def __init__(self, hub: Hub, watch: Watch, viewer: Viewer, command: MoveCommand) -> None:
        self._hub, self._watch, self._viewer, self._command = hub, watch, viewer, command

    def start(self) -> None:
        if self._command.seq > self._watch.replica.sitting.seq(self._viewer.seat):
            self._after(self._watch.catch_up(), self._apply)
        else:
            self._take(self._apply, None)

    def _apply(self, _: None) -> bool:
        watch, viewer, command = self._watch, self._viewer, self._command
        replica = watch.replica
        try:
            if not (entry := replica.entry_for(viewer.seat, command)):
                viewer.send("ok", {"seq": command.seq + 1, "ok": True})
                return False
            watch.spoilt = True
            self._effect = replica.sitting.apply(entry, careful=command.careful)
        except Refusal as refusal:
            watch.spoilt = False
            viewer.refuse(refusal, seq=command.seq, move=command.move)
            if refusal.reason is STALE:
                watch.show(viewer)
            return False
        self._row = replica.row(entry)
        if replica.sitting.over:
            return self._after(append_last(self._row, replica.sitting), self._tell)
        self._hub.writer.append(self._row, self._settle)
        return True

    def _settle(self, is_written: bool | None) -> None:
        if is_written is None:
            self._hub.release(self._watch)
        else:
            self._take(self._tell, is_written)

    def _tell(self, is_written: bool) -> bool:
        if not is_written:
            return self._after(self._watch.start_over(), self._apply)
        self._watch.spoilt = False
        self._hub.spread(self._row)
        self._watch.tell(self._row.entry, self._effect, self._viewer)
        return False

    def _take[Found](self, step: Callable[[Found], bool], found: Found) -> None:
        try:
            goes_on = step(found)
        except Exception as error:
            self._fail(error)
        else:
            if not goes_on:
                self._hub.release(self._watch)

    def _after[Found](self, job: Awaitable[Found], step: Callable[[Found], bool]) -> bool:
        async def wait() -> None:
            try:
                found = await job
            except Exception as error:
                self._fail(error)
            else:
                self._take(step, found)

        self._hub.spawn(wait())
        return True

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, OUTAGES):
            logger.error("A move at table %s failed.", self._watch.replica.id, exc_info=error)
        self._watch.spoilt = True
        self._hub.release(self._watch)
