"""Celery's beat. It sends tasks by name, and so runs without loading Django's apps."""

import logging
import logging.config
import time
from typing import Any

import redis
from celery import beat
from django.conf import settings

from chaikhana.celery import app

# More than beat sends in the time that any task takes.
MOST_WAITING = 20

log = logging.getLogger("chaikhana.beat")


class Scheduler(beat.Scheduler):
    """Keeps no file, and skips a run that no worker is there to take: the next does the same."""

    def setup_schedule(self) -> None:
        super().setup_schedule()
        self._valkey = redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5)
        self._turns: dict[str, float] = {}

    def tick(self, *_: Any, **__: Any) -> float:
        """Tasks keep in step, so that beat and the workers wake as seldom as they can."""
        periods = {name: each["schedule"] for name, each in self.app.conf.beat_schedule.items()}
        now = time.monotonic()
        for name, period in periods.items():
            if self._turns.get(name) != now // period:
                self._turns[name] = now // period
                self.apply_entry(self.schedule[name])
        return float(min(period - now % period for period in periods.values()))

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        try:
            if self._valkey.llen(entry.options["queue"]) < MOST_WAITING:
                self.app.send_task(entry.task, entry.args, entry.kwargs, **entry.options)
        except Exception:
            log.exception("%s was not sent.", entry.task)


if __name__ == "__main__":
    logging.config.dictConfig(settings.LOGGING)
    beat.Service(app, scheduler_cls=Scheduler).start()
