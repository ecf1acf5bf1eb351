"""Sockets that wait together share one trip to the database, as when all return after a restart."""

import asyncio
from collections.abc import Callable, Mapping

from channels.db import database_sync_to_async

MOST_AT_ONCE = 250


class Together[Key, Found]:
    """Each answer comes from a query that began after its question. A fault fails its batch."""

    def __init__(self, fetch: Callable[[set[Key]], Mapping[Key, Found]]) -> None:
        # Off Channels' one database thread, where a slow query would stall every socket.
        self._fetch = database_sync_to_async(fetch, thread_sensitive=False)
        self._waiting: list[tuple[Key, asyncio.Future[Found | None]]] = []
        self._task: asyncio.Task[None] | None = None

    def __call__(self, key: Key) -> asyncio.Future[Found | None]:
        answer: asyncio.Future[Found | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._answer_all())
        return answer

    async def _answer_all(self) -> None:
        while batch := self._waiting[:MOST_AT_ONCE]:
            del self._waiting[:MOST_AT_ONCE]
            try:
                found = await self._fetch({key for key, _ in batch})
            except Exception as error:
                for _, answer in batch:
                    if not answer.cancelled():
                        answer.set_exception(error)
            else:
                for key, answer in batch:
                    if not answer.cancelled():
                        answer.set_result(found.get(key))
