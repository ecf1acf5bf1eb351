"""When the web process looks for garbage among its old objects.

That stops every table, for over a second with 20,000 sockets, and Python would do it every
minute or two. Closed sockets and tables leave no cycles, so here it waits for memory to grow.
"""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import psutil

LOOK_S = 5
GROWTH = 1.5
NEVER = 2**31 - 1


@asynccontextmanager
async def tending() -> AsyncIterator[None]:
    # All that is loaded by now lives for ever, so no collection need look at it again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], NEVER)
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


def _sizes() -> list[int]:
    """Blocks miss large buffers, and resident memory does not fall as small objects go."""
    return [sys.getallocatedblocks(), psutil.Process().memory_info().rss]
