"""Sending periodic tasks. They keep in step, so that processes wake as seldom as they can."""

import time
from collections.abc import Iterable

import redis
from django.conf import settings

from chaikhana.celery import app

# More than are sent in the time that any task takes.
MOST_WAITING = 20


class Rota:
    def __init__(self, names: Iterable[str]) -> None:
        self._periods = {name: settings.PERIODIC[name][0] for name in names}
        self._valkey = redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5)
        self._turns: dict[str, float] = {}

    def due(self) -> list[str]:
        """Those whose turn has come since it was last asked."""
        now, before = time.monotonic(), self._turns
        self._turns = {name: now // period for name, period in self._periods.items()}
        return [name for name, turn in self._turns.items() if before.get(name) != turn]

    def seconds_left(self) -> float:
        now = time.monotonic()
        return max(0, float(min((self._turns[n] + 1) * p for n, p in self._periods.items())) - now)

    def send(self, name: str) -> None:
        """A run is skipped if no worker is there to take it: the next does the same."""
        period, queue = settings.PERIODIC[name]
        if self._valkey.llen(queue) < MOST_WAITING:
            # A task that is a second late has been overtaken by the next run of the same task.
            app.send_task(name, queue=queue, expires=1 + period)
