"""Beat and the workers, made to resume at once after an outage."""

import logging
from typing import Any

from celery import beat
from celery.worker import consumer
from celery.worker.state import maybe_shutdown
from kombu import Connection
from kombu.exceptions import ChannelError

RETRY_SECONDS = 0.25
# More than beat sends in the time that any task takes.
MOST_WAITING = 20

log = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):
    """Keeps no file, and skips a run that no worker is there to take: the next does the same."""

    # Beat's own producer waits out an outage with ever longer pauses; the app's pool does not.
    producer = None

    def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
        try:
            if self._waiting() < MOST_WAITING:
                self.app.send_task(entry.task, entry.args, entry.kwargs, **entry.options)
        except Exception:
            log.exception("%s was not sent.", entry.task)

    def _waiting(self) -> int:
        with self.app.pool.acquire(block=True) as connection:
            try:
                queue = self.app.conf.task_default_queue
                return connection.default_channel.queue_declare(queue, passive=True).message_count
            except ChannelError:  # In Valkey, an empty queue does not exist.
                return 0


class Consumer(consumer.Consumer):
    def ensure_connected(self, conn: Connection) -> Connection:
        """Celery's own pauses grow from 2 s to 30 s, and no setting changes them."""
        self.first_connection_attempt = False
        return conn.ensure_connection(
            errback=lambda error, _: log.warning("Valkey does not answer.", exc_info=error),
            interval_start=RETRY_SECONDS,
            interval_step=0,
            callback=maybe_shutdown,
        )
