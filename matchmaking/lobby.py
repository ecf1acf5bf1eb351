"""`/ws/lobby`. One loop in each process serves all its sockets, with a few queries a tick."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import Any

import msgspec
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts import tokens
from accounts.api import OUTAGES
from accounts.sockets import NOT_SIGNED_IN
from matchmaking import checks, polling, queues

TICK_S = 0.2
TICKS_A_RENEWAL = 5
# The news is repeated this often, so that a client can tell a dead socket from a quiet one.
SILENCE_S = 3

logger = logging.getLogger(__name__)


class Lobby:
    def __init__(self) -> None:
        self._sockets: dict[LobbyConsumer, int] = {}
        self._departed: set[int] = set()
        self._outlook = polling.Outlook()
        self._loop: asyncio.Task[None] | None = None

    def enter(self, socket: "LobbyConsumer", player: int) -> None:
        self._sockets[socket] = player
        if self._loop is None or self._loop.done():
            self._loop = asyncio.create_task(self._run())

    def exit(self, socket: "LobbyConsumer") -> None:
        if socket in self._sockets:
            self._departed.add(self._sockets.pop(socket))

    async def _run(self) -> None:
        for number in count(1):
            if not (self._sockets or self._departed):
                return
            pause = asyncio.sleep(TICK_S)
            await asyncio.gather(self._tick(renewing=number % TICKS_A_RENEWAL == 0), pause)

    async def _tick(self, renewing: bool) -> None:
        sockets, gone = dict(self._sockets), set[int]()
        present = set(sockets.values())
        programs = {player for socket, player in sockets.items() if socket.is_program}
        if not renewing:
            gone, self._departed = self._departed - present, set()
        try:
            found = await database_sync_to_async(self.look)(present, programs, gone, renewing)
        except Exception as error:
            if not isinstance(error, OUTAGES):
                logger.exception("The lobby's tick failed.")
            return
        for socket, player in sockets.items():
            where = found.get(player, polling.Whereabouts())
            queue = where.queue(self._outlook)
            await socket.tell(
                {"table": where.table, "commitment": where.commitment, "queue": queue}
            )

    def look(
        self, present: set[int], programs: set[int], gone: set[int], renewing: bool
    ) -> dict[int, polling.Whereabouts]:
        """One query to find everyone, after whichever chore is due."""
        if renewing:
            queues.renew(present)
        elif gone:
            queues.let_lapse(gone)
        else:
            self._outlook = polling.outlook()
        found = polling.whereabouts(present)
        asked = {player for player, where in found.items() if where.answer_by and not where.ready}
        if asked & programs:
            checks.answer_for(asked & programs)
        return found


lobby = Lobby()


class LobbyConsumer(AsyncWebsocketConsumer):
    _told: object = None
    _told_at = 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels skips `disconnect` after an error, which would renew a ticket for ever."""
        try:
            await super().__call__(scope, receive, send)
        finally:
            lobby.exit(self)

    @cached_property
    def is_program(self) -> bool:
        """A browser cannot send this header. A program that holds the socket open is ready."""
        header = dict(self.scope["headers"]).get(b"authorization", b"")
        return tokens.from_header(header) is not None

    async def connect(self) -> None:
        await self.accept()
        user = self.scope.get("user")
        if user is None or user.pk is None:
            await self.close(NOT_SIGNED_IN)
        else:
            lobby.enter(self, user.pk)

    async def tell(self, news: object) -> None:
        if news != self._told or time.monotonic() - self._told_at >= SILENCE_S:
            self._told, self._told_at = news, time.monotonic()
            # It may have closed while the tick was at the database.
            with suppress(OSError, RuntimeError):
                await self.send(msgspec.json.encode(news).decode())
