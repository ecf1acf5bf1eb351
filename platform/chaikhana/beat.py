"""Celery's beat. It sends tasks by name, and so runs without loading Django's apps."""

import logging
import logging.config
from typing import Any

from celery import beat
from django.conf import settings

from chaikhana.celery import app
from chaikhana.rota import Rota

log = logging.getLogger("chaikhana.beat")


class Scheduler(beat.Scheduler):
    """Keeps no file."""

    def setup_schedule(self) -> None:
        self._rota = Rota(name for name in settings.PERIODIC if name not in settings.WORK_FOR)

    def tick(self, *_: Any, **__: Any) -> float:
        for name in self._rota.due():
            try:
                self._rota.send(name)
            except Exception:
                log.exception("%s was not sent.", name)
        return self._rota.seconds_left()


if __name__ == "__main__":
    logging.config.dictConfig(settings.LOGGING)
    beat.Service(app, scheduler_cls=Scheduler).start()
