"""Keeps one address from taking all of Django's few threads."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from accounts.limits import address_of
from chaikhana.bodies import Application, Receive, Send


class Shares:
    """An address's further requests wait their turn on the event loop. None is refused."""

    def __init__(self, application: Application, most: int) -> None:
        self._application = application
        self._most = most
        self._turns = WeakValueDictionary[str, asyncio.Semaphore]()

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        turns = self._turns.setdefault(address_of(scope), asyncio.Semaphore(self._most))
        await turns.acquire()
        held = [turns]

        def release() -> None:
            if held:
                held.pop().release()

        async def answer(message: Any) -> None:
            # The view is done by now, and a slow reader must not hold up its café.
            release()
            await send(message)

        try:
            await self._application(scope, receive, answer)
        finally:
            release()
