"""`/ws/tables/ID`."""

from contextlib import suppress
from typing import Any

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts import limits
from accounts.frames import FRAME
from accounts.sockets import NOT_SIGNED_IN, TRY_AGAIN
from games.engine import rack
from games.engine.refusal import Reason, Refusal
from games.tables import hub, wire, wording
from games.tables.messages import Kind, RackQuestion, SocketMove
from games.tables.models import Table
from games.tables.play import Play
from games.tables.watch import Viewer, Watch, look_at_seats

LONGEST_MESSAGE = 4096
MESSAGES_A_SECOND, BURST = 200, 400
NO_SPECTATORS, NO_SUCH_TABLE = 4403, 4404

TOO_FAST = Reason("throttled", "Too many messages: wait a moment.")
TOO_LARGE = Reason("too_large", "A message is at most {most} characters long.")
MALFORMED = Reason("malformed", "This is not a command: {why}.")

UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)

_kind = msgspec.json.Decoder(Kind).decode
_move = msgspec.json.Decoder(SocketMove).decode
_rack = msgspec.json.Decoder(RackQuestion).decode


class TableConsumer(AsyncWebsocketConsumer):
    watch: Watch | None = None
    viewer: Viewer

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task and hops threads for each message, doubling its cost."""
        self.scope, self.base_send, self.wire = scope, send, wire.of(scope)
        self.hub, self.bucket = hub.current(), limits.Bucket(MESSAGES_A_SECOND, BURST)
        try:
            await self.websocket_connect(await receive())
            while True:
                self.wire.shortcut = self._play_at_once
                message = await receive()
                self.wire.shortcut = None
                if message["type"] != FRAME:
                    return
                await self.websocket_receive(message)
        finally:
            # These point back here, and such a cycle would wait for a full collection.
            self.wire.shortcut, viewer = None, vars(self).pop("viewer", None)
            if self.watch:
                self.watch.set_viewers([v for v in self.watch.viewers if v is not viewer])

    async def connect(self) -> None:
        await self.accept()
        user = self.scope.get("user")
        if user is None or not user.is_authenticated:
            return await self.close(NOT_SIGNED_IN)
        language, self.all_frames = wording.language_of(self.scope), limits.FRAMES.bucket(user.pk)
        try:
            watch = await self.hub.watch(self.scope["url_route"]["kwargs"]["table_id"])
            async with watch.lock:
                if watch.spoilt:
                    return await self.close(TRY_AGAIN)
                await watch.catch_up()
                if watch.replica.has_gone_players:
                    await look_at_seats(watch.replica)
                seat = watch.replica.admit(user.pk)
                self.viewer = Viewer(seat, language, self.wire.push, self.hang_up)
                self.hub.join(watch, self.viewer)
                self.watch = watch
        except Table.DoesNotExist:
            await self.close(NO_SUCH_TABLE)
        except Refusal:
            await self.close(NO_SPECTATORS)
        except hub.OUTAGES:
            await self.close(TRY_AGAIN)

    def hang_up(self) -> None:
        self.watch = None
        self.hub.spawn(self._close_quietly())

    async def _close_quietly(self) -> None:
        with suppress(OSError):
            await self.close(TRY_AGAIN)

    def _play_at_once(self, text: bytes) -> bool:
        """Nearly every message is a move that has nothing to wait for. `receive` has the others."""
        watch = self.watch
        if watch is None or watch.lock.locked() or len(text) > LONGEST_MESSAGE:
            return False
        try:
            command = _move(text)
        except UNREADABLE:
            return False
        if not (self.bucket.take() and self.all_frames.take() and watch.lock.take()):
            return False
        Play(self.hub, watch, self.viewer, command).start()
        return True

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (watch := self.watch) is None:
            return
        await watch.lock.acquire()
        command = None
        try:
            if not watch.spoilt:
                command = await self._answer(watch, text_data or bytes_data or "")
        except Refusal as refusal:
            self.viewer.refuse(refusal)
        except UNREADABLE as error:
            self.viewer.refuse(Refusal(MALFORMED, why=error))
        except hub.OUTAGES:
            watch.spoilt = True
        finally:
            if command:
                Play(self.hub, watch, self.viewer, command).start()
            else:
                self.hub.release(watch)

    async def _answer(self, watch: Watch, text: str | bytes) -> SocketMove | None:
        """Answer a question, or return a move."""
        if not self.bucket.take():
            raise Refusal(TOO_FAST)
        if len(text) > LONGEST_MESSAGE:
            raise Refusal(TOO_LARGE, most=LONGEST_MESSAGE)
        viewer = self.viewer
        match _kind(text).type:
            case "move":
                return _move(text)
            case "sync":
                await watch.catch_up()
                watch.show(viewer)
            case "rack":
                groups = _rack(text).groups
                viewer.send("rack", rack.weigh(*watch.replica.rack_of(viewer.seat), groups))
            case "arrange":
                viewer.send("arrangement", rack.arrangement(*watch.replica.rack_of(viewer.seat)))
        return None
