import asyncio
import threading

import pytest

from accounts import together
from accounts.together import Together

pytestmark = pytest.mark.django_db


def test_those_who_wait_share_a_trip_but_not_one_that_has_begun(monkeypatch):
    monkeypatch.setattr(together, "MOST_AT_ONCE", 3)
    trips, begun, go_on = [], threading.Event(), threading.Event()

    def fetch(keys):
        trips.append(keys)
        begun.set()
        go_on.wait()
        return {key: len(trips) for key in keys - {"nobody"}}

    async def main():
        ask = Together(fetch)
        first = ask("a")
        await asyncio.to_thread(begun.wait)
        gone, *later = map(ask, ["a", "a", "nobody", "b"])
        gone.cancel()
        go_on.set()
        return await asyncio.gather(first, *later)

    assert asyncio.run(main()) == [1, 2, None, 3]
    assert trips == [{"a"}, {"a", "nobody"}, {"b"}]


def test_a_fault_fails_its_own_batch_alone():
    async def main():
        ask = Together(lambda keys: {key: 1 / key for key in keys})
        failed = await asyncio.gather(ask(0), ask(1), return_exceptions=True)
        return [*map(type, failed), await ask(2)]

    assert asyncio.run(main()) == [ZeroDivisionError, ZeroDivisionError, 0.5]
