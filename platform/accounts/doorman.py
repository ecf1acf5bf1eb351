"""Closes the sockets whose credentials have stopped being good.

One loop in each web process asks about them a batch a tick, so a poke to every socket at once
is a trickle of queries, and no message on a socket costs anything.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any

from channels.db import database_sync_to_async
from django.db import connection

from accounts import access, pokes
from accounts.api import OUTAGES
from accounts.models import Player

NOT_SIGNED_IN, TOO_MANY, TRY_AGAIN = 4401, 4429, 1013
TICK_S = 0.1
# Everyone is asked about this often, in case a poke was lost.
ROUND_S = 30
AFTER_FAULT_S = 1
# Moves wait while a batch's thread holds the interpreter.
PLAYERS_A_BATCH = 100
# Written out, because the ORM prepares each value of a long list by itself.
PLAYERS = """
    SELECT id, password, sign_outs, banned_until, must_rename
    FROM accounts_player WHERE id = ANY(%s::bigint[])
"""
LIVE = """
    SELECT digest COLLATE "default" FROM accounts_token WHERE digest = ANY(%s::text[])
    UNION ALL
    SELECT session_key FROM django_session
    WHERE session_key = ANY(%s::text[]) AND expire_date > now()
"""

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Pass:
    """What a socket was let in on: a token's digest, or a session."""

    player_id: int
    digest: str = ""
    session_key: str = ""
    # The player's `password` and `sign_outs`, which a session does not outlive.
    stamp: tuple[str, int] | None = None


class Line:
    """A socket's way out. Once it is closed, whatever its consumer still sends is dropped."""

    __slots__ = ("_send", "answered", "closed")

    def __init__(self, send: Callable[[Any], Awaitable[None]]) -> None:
        self._send, self.answered, self.closed = send, False, False

    async def send(self, message: dict[str, Any]) -> None:
        if not self.closed:
            self.answered, self.closed = True, message["type"] == "websocket.close"
            await self._send(message)

    async def close(self, code: int) -> None:
        # It may have closed by itself already.
        with suppress(OSError, RuntimeError):
            if not self.answered:
                await self.send({"type": "websocket.accept"})
            await self.send({"type": "websocket.close", "code": code})


class Doorman:
    def __init__(self) -> None:
        self._lines: dict[str, dict[Line, Pass]] = {}
        # Each is taken from its end, so that a fresh poke waits for no round and no newcomers.
        self._poked: dict[str, None] = {}
        self._due: dict[str, None] = {}
        self._loop: asyncio.Task[None] | None = None

    def lines_of(self, player_id: int) -> list[Line]:
        """The open ones, oldest first."""
        return [line for line in self._lines.get(access.topic(player_id), ()) if not line.closed]

    @contextmanager
    def watching(self, line: Line, shown: Pass) -> Iterator[None]:
        topic = access.topic(shown.player_id)
        self._lines.setdefault(topic, {})[line] = shown
        self._loop = self._loop or asyncio.create_task(self._run())
        # Its pass may have been withdrawn since it was read.
        _put_last(self._due, topic)
        try:
            # A listener of its own, or the first of a player's sockets to go would deafen the rest.
            with pokes.hearing(topic, lambda poked: _put_last(self._poked, poked)):
                yield
        finally:
            del self._lines[topic][line]
            if not self._lines[topic]:
                del self._lines[topic]
            if not self._lines and self._loop:
                self._loop.cancel()
                self._loop = None

    async def _run(self) -> None:
        last_round = monotonic()
        while True:
            await asyncio.sleep(TICK_S)
            if monotonic() - last_round >= ROUND_S:
                last_round = monotonic()
                self._due = dict.fromkeys(self._lines.keys() - self._due) | self._due
            if self._poked or self._due:
                await self._check_a_batch()

    async def _check_a_batch(self) -> None:
        count = min(PLAYERS_A_BATCH, len(self._poked) + len(self._due))
        topics = [(self._poked or self._due).popitem()[0] for _ in range(count)]
        lines = [each for topic in topics for each in self._lines.get(topic, {}).items()]
        try:
            codes = await database_sync_to_async(withdrawn)({shown for _, shown in lines})
        except Exception as error:
            if not isinstance(error, OUTAGES):
                logger.exception("Sockets could not be checked.")
            self._poked |= dict.fromkeys(topics)
            await asyncio.sleep(AFTER_FAULT_S)
            return
        for line, shown in lines:
            if shown in codes:
                await line.close(codes[shown])


def _put_last(topics: dict[str, None], topic: str) -> None:
    topics.pop(topic, None)
    topics[topic] = None


def withdrawn(passes: Collection[Pass]) -> dict[Pass, int]:
    """The passes that are no longer good, each with the code to close its sockets with."""
    digests = [shown.digest for shown in passes if shown.digest]
    session_keys = [shown.session_key for shown in passes if shown.session_key]
    with connection.cursor() as cursor:
        cursor.execute(PLAYERS, [[shown.player_id for shown in passes]])
        # Making a model of every row would cost more than all the rest.
        stamps = {
            pk: (password, sign_outs)
            for pk, password, sign_outs, until, rename in cursor.fetchall()
            if not ((until or rename) and Player(banned_until=until, must_rename=rename).is_barred)
        }
        cursor.execute(LIVE, [digests, session_keys])
        live = {key for (key,) in cursor.fetchall()}
    codes = {}
    for shown in passes:
        if shown.player_id not in stamps:
            codes[shown] = NOT_SIGNED_IN
        elif shown.session_key and shown.stamp != stamps[shown.player_id]:
            # The browser that set the new password has a new cookie, and gets back in with it.
            codes[shown] = TRY_AGAIN
        elif (shown.digest or shown.session_key) not in live:
            codes[shown] = NOT_SIGNED_IN
    return codes
