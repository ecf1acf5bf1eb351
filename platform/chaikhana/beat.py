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
        turns = {name: now // period for name, period in periods.items()}
        due = [name for name, turn in turns.items() if self._turns.get(name) != turn]
        self._turns = turns
        try:
            self._send(due)
        except Exception:
            log.exception("Tasks were not sent.")
        return float(min(period - now % period for period in periods.values()))

    def _send(self, due: list[str]) -> None:
        options = {name: self.schedule[name].options for name in due}
        queues = {each["queue"] for each in options.values()}
        full = {queue for queue in queues if self._valkey.llen(queue) >= MOST_WAITING}
        taken = [name for name in due if options[name]["queue"] not in full]
        by_tick = [name for name in taken if name in settings.WORK_FOR]
        for name in taken:
            if name not in by_tick:
                self.app.send_task(
                    name, [by_tick] if name == settings.TICK else [], **options[name]
                )


if __name__ == "__main__":
    logging.config.dictConfig(settings.LOGGING)
    beat.Service(app, scheduler_cls=Scheduler).start()
