"""`/ws/news`: the pokes of a page's topics. An open one is also what shows a player as online."""

import asyncio
import logging
from collections import deque
from contextlib import ExitStack, suppress
from functools import partial
from typing import Annotated, Any

import msgspec
from channels.db import database_sync_to_async

from accounts import pokes
from accounts.api import OUTAGES
from accounts.limits import Bucket
from social import presence, topics

MOST_TOPICS = 16
LONGEST_MESSAGE = 2048
MESSAGES_A_SECOND, BURST = 2, 40
BAD_MESSAGE = 1008
TICK_S = 1
# Each tick takes its turn of the sockets: they get a heartbeat, and their presence is renewed.
TICKS_A_BEAT = 20

logger = logging.getLogger(__name__)


class Wish(msgspec.Struct):
    listen: Annotated[list[str], msgspec.Meta(max_length=MOST_TOPICS)]


class Listener:
    def __init__(self, player: int | None, send: Any) -> None:
        self.player, self._send = player, send
        self.hearing = ExitStack()

    async def listen(self, wanted: list[str]) -> None:
        self.hearing.close()
        allowed = {name: topic for name in wanted if (topic := topics.resolve(name, self.player))}
        for name, topic in allowed.items():
            self.hearing.enter_context(pokes.hearing(topic, partial(crowd.poked, self, name)))
        await self.say({"listening": list(allowed)})

    async def say(self, news: object) -> None:
        # It may have closed since the news was due.
        with suppress(OSError, RuntimeError):
            await self._send({"type": "websocket.send", "text": msgspec.json.encode(news).decode()})


class Crowd:
    """A process's news sockets, which share one task for pokes and one for time."""

    def __init__(self) -> None:
        self._turns = deque(set[Listener]() for _ in range(TICKS_A_BEAT))
        self._arrived: set[int] = set()
        self._due: set[tuple[Listener, str]] = set()
        self._ticking: asyncio.Task[None] | None = None
        self._telling: asyncio.Task[None] | None = None

    def enter(self, listener: Listener) -> None:
        min(self._turns, key=len).add(listener)
        if listener.player:
            self._arrived.add(listener.player)
        if not self._ticking or self._ticking.done():
            self._ticking = asyncio.create_task(self._keep_time())

    def exit(self, listener: Listener) -> None:
        listener.hearing.close()
        for turn in self._turns:
            turn.discard(listener)

    def poked(self, listener: Listener, name: str, topic: str) -> None:
        self._due.add((listener, name))
        if not self._telling or self._telling.done():
            self._telling = asyncio.create_task(self._tell())

    async def tick(self) -> None:
        self._turns.rotate()
        turn, arrived, self._arrived = list(self._turns[0]), self._arrived, set()
        for listener in turn:
            await listener.say({})
        staying = [each.player for each in turn if each.player]
        if staying or arrived:
            # Not on the thread that other sockets share, where a slow Valkey would hold them up.
            await database_sync_to_async(presence.see, thread_sensitive=False)(staying, arrived)

    async def _tell(self) -> None:
        while self._due:
            listener, name = self._due.pop()
            await listener.say({"poked": name})

    async def _keep_time(self) -> None:
        while any(self._turns) or self._arrived:
            try:
                await self.tick()
            except OUTAGES:
                pass
            except Exception:
                logger.exception("The news sockets' tick failed.")
            await asyncio.sleep(TICK_S)


crowd = Crowd()


async def socket(scope: Any, receive: Any, send: Any) -> None:
    """Plain ASGI: a consumer would hop to the database's thread for each message."""
    await receive()
    await send({"type": "websocket.accept"})
    listener, bucket = Listener(scope["user"].pk, send), Bucket(MESSAGES_A_SECOND, BURST)
    crowd.enter(listener)
    try:
        while (message := await receive())["type"] == "websocket.receive":
            wish = _read(message.get("text") or "") if bucket.take() else None
            if wish is None:
                await send({"type": "websocket.close", "code": BAD_MESSAGE})
                return
            await listener.listen(wish.listen)
    finally:
        crowd.exit(listener)


def _read(text: str) -> Wish | None:
    with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
        return msgspec.json.decode(text, type=Wish) if len(text) <= LONGEST_MESSAGE else None
    return None
