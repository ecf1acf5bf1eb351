"""When the web process collects garbage, which stops every table meanwhile.

With 20,000 sockets, Python's own timing would stop them for a third of a second every few seconds,
and for over a second every few minutes. So young objects are looked at while they are few, and old
ones only once memory has outgrown its sockets. Closed sockets and tables leave no cycles.
"""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import psutil

from games.tables import wire

YOUNG_S = 0.1
YOUNG_FOR_EACH_LOOK = 300
# An idle process has about as many blocks as this many sockets.
IDLE_SOCKETS = 1200
GROWTH = 1.5


@asynccontextmanager
async def tending() -> AsyncIterator[None]:
    # All that is loaded by now lives for ever, so no collection need look at it again.
    gc.collect()
    gc.freeze()
    gc.disable()
    task = asyncio.create_task(_tend())
    try:
        yield
    finally:
        task.cancel()


async def _tend() -> None:
    least = _sizes()
    while True:
        for _ in range(YOUNG_FOR_EACH_LOOK):
            await asyncio.sleep(YOUNG_S)
            gc.collect(1)
        sizes = _sizes()
        least = list(map(min, least, sizes))
        if any(size > GROWTH * low for size, low in zip(sizes, least, strict=True)):
            gc.collect()
            least = _sizes()


def _sizes() -> list[float]:
    """Blocks miss large buffers, and resident memory does not fall as small objects go."""
    sizes = sys.getallocatedblocks(), psutil.Process().memory_info().rss
    return [size / (IDLE_SOCKETS + len(wire.sockets)) for size in sizes]
