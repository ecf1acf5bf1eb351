"""Telling every web process that something has changed, by its topic alone.

A poke carries no data, so it can leak none: whoever hears it reads the database. Pokes are lost
while Valkey is down, so every listener is poked when it is back.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache, partial

import redis
import redis.asyncio
from django.conf import settings
from django.db import transaction
from redis.backoff import NoBackoff
from redis.retry import Retry

CHANNEL = "chaikhana:pokes"
PATIENCE_S = 0.5
# After this much silence, a listener asks whether Valkey is still there.
QUIET_S = 5

type Listener = Callable[[str], object]

logger = logging.getLogger(__name__)

_listeners: defaultdict[str, set[Listener]] = defaultdict(set)


def poke(*topics: str) -> None:
    """Sent when the transaction commits. A topic has no spaces."""
    if topics:
        transaction.on_commit(partial(publish, CHANNEL, " ".join(topics).encode()))


def publish(channel: str, message: bytes) -> None:
    try:
        valkey().publish(channel, message)
    except redis.RedisError as error:
        logger.info("A message on %s was lost: %s", channel, error)


@contextmanager
def hearing(topic: str, listener: Listener) -> Iterator[None]:
    """On the event loop: call `listener(topic)` at each poke. It must not block."""
    _listeners[topic].add(listener)
    try:
        yield
    finally:
        _listeners[topic].discard(listener)
        if not _listeners[topic]:
            del _listeners[topic]


@asynccontextmanager
async def listening() -> AsyncIterator[None]:
    task = asyncio.create_task(_listen())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def _listen() -> None:
    client = redis.asyncio.Redis.from_url(settings.REDIS_URL, retry=None)
    while True:
        with suppress(redis.RedisError, OSError):
            async with client.pubsub() as channel:
                await channel.subscribe(CHANNEL)
                while True:
                    message = await channel.get_message(timeout=QUIET_S)
                    if message is None:
                        await channel.ping()
                        message = await channel.get_message(timeout=QUIET_S)
                    if message is None:
                        break
                    if message["type"] == "subscribe":
                        _tell(list(_listeners))
                    elif message["type"] == "message":
                        _tell(message["data"].decode().split())
        await asyncio.sleep(PATIENCE_S)


def _tell(topics: Iterable[str]) -> None:
    loop = asyncio.get_running_loop()
    for topic in topics:
        for listener in _listeners.get(topic, ()):
            loop.call_soon(listener, topic)


def valkey() -> redis.Redis:
    """A client that gives up quickly."""
    return _client(settings.REDIS_URL)


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url,
        socket_timeout=PATIENCE_S,
        socket_connect_timeout=PATIENCE_S,
        retry=Retry(NoBackoff(), 1),
    )
