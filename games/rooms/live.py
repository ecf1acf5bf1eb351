"""`/ws/rooms/CODE`. One loop in each process serves every room, with one query a quiet tick."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from typing import Any

import msgspec
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from accounts.api import OUTAGES
from accounts.sockets import NOT_SIGNED_IN
from games.rooms import codes, presence, states
from games.rooms.models import Room
from games.tables import wording

# Well within the two seconds in which a new table takes the players' random bytes.
TICK_S = 0.25
# Then presence is written, and every room is told again, so a client can tell that it is connected.
TICKS_A_BEAT = 12
# The same for a room that does not exist, so that a socket cannot be used to try codes.
NOT_IN_ROOM = 4404

logger = logging.getLogger(__name__)


class Watcher:
    def __init__(self) -> None:
        self.sockets: set[RoomConsumer] = set()
        self._revisions: dict[str, int] = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, socket: "RoomConsumer") -> None:
        self.sockets.add(socket)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        ticks = count(1)
        while self.sockets:
            try:
                await self._tick(beat=next(ticks) % TICKS_A_BEAT == 0)
            except OUTAGES:
                pass
            except Exception:
                logger.exception("The rooms' tick failed.")
            await asyncio.sleep(TICK_S)

    async def _tick(self, beat: bool) -> None:
        sockets = list(self.sockets)
        watched = {each.code for each in sockets}
        due = {each.code for each in sockets if beat or each.occupant is None}
        seen = [each.occupant for each in sockets if beat and each.occupant]
        news = await database_sync_to_async(self.look)(watched, due, seen)
        for socket in sockets:
            if socket.code in news:
                await socket.show(news[socket.code])

    def look(
        self, watched: set[str], due: set[str], seen: Collection[int]
    ) -> dict[str, states.State | None]:
        """The rooms that are due or have changed; None for one that is gone."""
        if seen:
            presence.see(seen)
        revisions = dict(Room.objects.filter(code__in=watched).values_list("code", "revision"))
        stale = due | {code for code in watched if revisions.get(code) != self._revisions.get(code)}
        found = states.load(stale)
        self._revisions = revisions
        return {code: found.get(code) for code in stale}


watcher = Watcher()


class RoomConsumer(AsyncWebsocketConsumer):
    code = ""
    # Known once the room has been shown.
    occupant: int | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels skips `disconnect` after an error, which would keep a room for ever."""
        try:
            await super().__call__(scope, receive, send)
        finally:
            watcher.sockets.discard(self)

    async def connect(self) -> None:
        await self.accept()
        self.code = codes.parse(self.scope["url_route"]["kwargs"]["code"]) or ""
        self.player = getattr(self.scope.get("user"), "pk", None)
        self.language = wording.language_of(self.scope)
        if self.player:
            watcher.add(self)
        else:
            await self.close(NOT_SIGNED_IN)

    async def show(self, state: states.State | None) -> None:
        # It may have closed while the tick was at the database.
        with suppress(OSError, RuntimeError):
            if state and (own := state.occupant(self.player)):
                self.occupant = own.pk
                with translation.override(self.language):
                    shown = state.shown_to(self.player)
                await self.send(msgspec.json.encode(shown).decode())
            else:
                watcher.sockets.discard(self)
                await self.close(NOT_IN_ROOM)
