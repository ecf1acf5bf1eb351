"""The Celery application. Every task is harmless when run twice, late or never."""

import os
import re
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chaikhana.settings")


def broker_url(redis_url: str) -> str:
    """Kombu spells a Unix socket, and its database number, in its own way."""
    if not redis_url.startswith("unix://"):
        return redis_url
    return re.sub(r"([?&])db=", r"\1virtual_host=", redis_url.replace("unix", "redis+socket", 1))


app = Celery("chaikhana")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.add_defaults(lambda: {"broker_url": broker_url(settings.REDIS_URL)})
app.autodiscover_tasks()


@signals.setup_logging.connect
def _keep_django_logging(**_: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@signals.task_prerun.connect
def _check_connection(task: Any, **_: Any) -> None:
    """As Django does before a request: keep the database connection, unless it has died."""
    if not task.request.is_eager:
        close_old_connections()
