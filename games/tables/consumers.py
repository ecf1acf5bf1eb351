"""`/ws/tables/ID`."""

from contextlib import suppress
from typing import Any

import msgspec
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts.limits import Bucket
from accounts.sockets import NOT_SIGNED_IN, TRY_AGAIN
from games.engine import rack
from games.engine.refusal import Reason, Refusal
from games.tables import hub, wording
from games.tables.messages import Kind, MoveCommand, RackQuestion
from games.tables.models import Table
from games.tables.replica import STALE
from games.tables.watch import Viewer, Watch, look_at_seats
from games.tables.wire import pusher

LONGEST_MESSAGE = 4096
MESSAGES_A_SECOND, BURST = 200, 400
NO_SPECTATORS, NO_SUCH_TABLE = 4403, 4404

TOO_FAST = Reason("throttled", "Too many messages: wait a moment.")
TOO_LARGE = Reason("too_large", "A message is at most {most} characters long.")
MALFORMED = Reason("malformed", "This is not a command: {why}.")

_kind = msgspec.json.Decoder(Kind).decode
_move = msgspec.json.Decoder(MoveCommand).decode
_rack = msgspec.json.Decoder(RackQuestion).decode


class TableConsumer(AsyncWebsocketConsumer):
    watch: Watch | None = None
    viewer: Viewer

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task and hops threads for each message, doubling its cost."""
        self.scope, self.base_send = scope, send
        self.hub, self.bucket = hub.current(), Bucket(MESSAGES_A_SECOND, BURST)
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            # A viewer points back here, and such a cycle would wait for a full collection.
            viewer = vars(self).pop("viewer", None)
            if self.watch:
                self.watch.set_viewers([v for v in self.watch.viewers if v is not viewer])

    async def connect(self) -> None:
        await self.accept()
        user = self.scope.get("user")
        if user is None or not user.is_authenticated:
            return await self.close(NOT_SIGNED_IN)
        wording.speak_to(self.scope)
        try:
            watch = await self.hub.watch(self.scope["url_route"]["kwargs"]["table_id"])
            async with watch.lock:
                if watch.spoilt:
                    return await self.close(TRY_AGAIN)
                await watch.catch_up()
                if watch.replica.has_gone_players:
                    await look_at_seats(watch.replica)
                seat = watch.replica.admit(user.pk)
                self.viewer = Viewer(seat, pusher(self.scope), self.hang_up)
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

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (watch := self.watch) is None:
            return
        async with watch.lock:
            try:
                if not watch.spoilt:
                    await self._answer(watch, text_data or bytes_data or "")
            except Refusal as refusal:
                self._send("error", wording.shown(refusal))
            except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
                self._send("error", wording.shown(Refusal(MALFORMED, why=error)))
            except hub.OUTAGES:
                watch.spoilt = True
            finally:
                if watch.spoilt:
                    self.hub.drop(watch)

    async def _answer(self, watch: Watch, text: str | bytes) -> None:
        if not self.bucket.take():
            raise Refusal(TOO_FAST)
        if len(text) > LONGEST_MESSAGE:
            raise Refusal(TOO_LARGE, most=LONGEST_MESSAGE)
        match _kind(text).type:
            case "move":
                await self._play(watch, _move(text))
            case "sync":
                await watch.catch_up()
                watch.show(self.viewer)
            case "rack":
                groups = _rack(text).groups
                self._send("rack", rack.weigh(*watch.replica.rack_of(self.viewer.seat), groups))
            case "arrange":
                self._send(
                    "arrangement", rack.arrangement(*watch.replica.rack_of(self.viewer.seat))
                )

    async def _play(self, watch: Watch, command: MoveCommand) -> None:
        try:
            if last := await watch.play(self.viewer, command):
                self.hub.spread([last])
        except Refusal as refusal:
            self._send("error", wording.shown(refusal) | {"seq": command.seq, "move": command.move})
            if refusal.reason is STALE:
                watch.show(self.viewer)

    def _send(self, kind: str, body: dict[str, Any]) -> None:
        self.viewer.push(msgspec.json.encode({"type": kind, **body}))
