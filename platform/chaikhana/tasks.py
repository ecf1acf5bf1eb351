from functools import cache

from celery import shared_task
from django.conf import settings
from django.db import connection
from django.utils import timezone

from chaikhana.rota import Rota
from games.tables.tasks import sweep


@shared_task
def tick() -> None:
    """Send those of the due tasks that may have work, and sweep the tables."""
    try:
        for name in with_work(_rota().due()):
            _rota().send(name)
    finally:
        sweep()


@cache
def _rota() -> Rota:
    return Rota(settings.WORK_FOR)


def with_work(names: list[str]) -> list[str]:
    if not names:
        return []
    looks = ", ".join(f"EXISTS ({settings.WORK_FOR[name]})" for name in names)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {looks}", {"now": timezone.now()})
        return [name for name, found in zip(names, cursor.fetchone(), strict=True) if found]
