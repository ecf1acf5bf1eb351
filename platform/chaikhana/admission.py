"""Lets sockets in a few at a time.

When thousands return together and are served side by side, each is answered so late that its client
has given up and dialled again.
"""

import asyncio
from collections.abc import Awaitable
from typing import Any

from chaikhana.bodies import Application, Receive, Send
from games.tables import wire

AT_ONCE = 100


class Admission:
    """A socket's turn lasts until its consumer has done with connecting, and asks for more."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        asked = 0

        def ask() -> Awaitable[Any]:
            nonlocal asked
            asked += 1
            if asked == 2:
                self._turns.release()
            return receive()

        await self._turns.acquire()
        try:
            if not wire.of(scope).disconnected:
                await self._application(scope, ask, send)
        finally:
            if asked < 2:
                self._turns.release()
