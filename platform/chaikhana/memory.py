"""When the web process looks for garbage among its old objects.

That stops every table, for over a second with 20,000 sockets, and Python would do it every
minute or two. Closed sockets and tables leave no cycles, so here it waits until memory has grown
by more than its sockets account for.
"""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import psutil

from games.tables.wire import PushingProtocol

LOOK_S = 5
# An idle process is about as large as this many sockets.
IDLE_SOCKETS = 3000
GROWTH = 1.5
# The youngest often, while they are few; the next seldom, since that is slow; never the old.
THRESHOLDS = 700, 100, 2**31 - 1


@asynccontextmanager
async def tending() -> AsyncIterator[None]:
    # All that is loaded by now lives for ever, so no collection need look at it again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    task = asyncio.create_task(_tend())
    try:
        yield
    finally:
        task.cancel()


async def _tend() -> None:
    least = _sizes()
    while True:
        await asyncio.sleep(LOOK_S)
        sizes = _sizes()
        least = list(map(min, least, sizes))
        if any(size > GROWTH * low for size, low in zip(sizes, least, strict=True)):
            gc.collect()
            least = _sizes()


def _sizes() -> list[float]:
    """Blocks miss large buffers, and resident memory does not fall as small objects go."""
    sizes = sys.getallocatedblocks(), psutil.Process().memory_info().rss
    return [size / (IDLE_SOCKETS + PushingProtocol.count) for size in sizes]
