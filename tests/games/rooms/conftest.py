from types import SimpleNamespace

import pytest

from accounts import limits
from games.rooms import door


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The rate limits start full, and refill only as a test moves this clock on."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(limits, "monotonic", lambda: clock.now)
    common = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
    every = (*door.MISSES, *door.NEW_ROOMS, *common)
    for limit in every:
        limit.bucket.cache_clear()
    yield clock
    for limit in every:
        limit.bucket.cache_clear()
