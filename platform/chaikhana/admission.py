"""Lets sockets in a few at a time.

When thousands return together and are served side by side, each is answered so late that its client
has given up and dialled again.
"""

import asyncio
import time
from collections.abc import Awaitable
from typing import Any

from chaikhana.bodies import Application, Receive, Send
from games.tables import pulse, wire

AT_ONCE = 100
# A long wait is an outage for those who wait. It is recorded well within the shortest clock.
OUTAGE_EVERY_S = 3


class Admission:
    """A socket's turn lasts until its consumer has done with connecting, and asks for more."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._recorded_at = 0.0

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        asked = 0

        def ask() -> Awaitable[Any]:
            nonlocal asked
            asked += 1
            if asked == 2:
                self._turns.release()
            return receive()

        came = time.monotonic()
        await self._turns.acquire()
        try:
            self._note_wait(came)
            if not wire.of(scope).disconnected:
                await self._application(scope, ask, send)
        finally:
            if asked < 2:
                self._turns.release()

    def _note_wait(self, came: float) -> None:
        now = time.monotonic()
        if 1000 * (now - came) > pulse.GAP_MS and now - self._recorded_at > OUTAGE_EVERY_S:
            self._recorded_at = now
            pulse.interrupted.set()
