import asyncio
import gc
import weakref

import pytest

from chaikhana import memory


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize("measure", range(len(memory._sizes())))
def test_old_garbage_is_collected_once_memory_has_grown_and_not_before(monkeypatch, measure):
    sizes = [1000 for _ in memory._sizes()]
    monkeypatch.setattr(memory, "YOUNG_S", 0)
    monkeypatch.setattr(memory, "YOUNG_FOR_EACH_LOOK", 1)
    monkeypatch.setattr(memory, "_sizes", sizes.copy)

    async def survives(garbage, grown_to):
        sizes[measure] = grown_to
        for _ in range(3):
            await asyncio.sleep(0)
        return garbage() is not None

    async def main():
        async with memory.tending():
            cycle = Cycle()
            garbage = weakref.ref(cycle)
            gc.collect()
            del cycle
            return [await survives(garbage, size) for size in (1000, 1400, 1600)]

    try:
        assert asyncio.run(main()) == [True, True, False]
    finally:
        gc.unfreeze()
        gc.enable()
