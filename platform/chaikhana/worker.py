"""A worker's connection to Valkey, made to resume at once after an outage."""

import logging
from typing import Any

from celery.worker import consumer
from celery.worker.state import maybe_shutdown

RETRY_SECONDS = 0.25

log = logging.getLogger(__name__)


class Consumer(consumer.Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Celery's own pauses grow from 2 s to 30 s, and no setting changes them."""
        self.first_connection_attempt = False
        return conn.ensure_connection(
            errback=lambda error, _: log.warning("Valkey does not answer.", exc_info=error),
            interval_start=RETRY_SECONDS,
            interval_step=0,
            callback=maybe_shutdown,
        )
