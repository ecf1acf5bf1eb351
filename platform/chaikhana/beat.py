"""Celery's beat. It sends tasks by name, and so runs without loading Django's apps."""

import logging
import logging.config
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

    # Beat's own producer waits out an outage with ever longer pauses; the app's pool does not.
    producer: Any = None

    def setup_schedule(self) -> None:
        super().setup_schedule()
        self._valkey = redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5)

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Beat would wake 10 ms early for each run, and spin until it is due."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        try:
            if self._valkey.llen(entry.options["queue"]) < MOST_WAITING:
                self.app.send_task(entry.task, entry.args, entry.kwargs, **entry.options)
        except Exception:
            log.exception("%s was not sent.", entry.task)


if __name__ == "__main__":
    logging.config.dictConfig(settings.LOGGING)
    beat.Service(app, scheduler_cls=Scheduler).start()
