from celery import shared_task
from django.conf import settings
from django.db import connection
from django.utils import timezone

from chaikhana.celery import app
from games.tables.tasks import sweep


@shared_task
def tick(due: list[str]) -> None:
    """Sweep the tables, and send on those of the due tasks that may have work."""
    sweep()
    for name in with_work(due):
        app.send_task(name, **settings.CELERY_BEAT_SCHEDULE[name]["options"])


def with_work(names: list[str]) -> list[str]:
    if not names:
        return []
    looks = ", ".join(f"EXISTS ({settings.WORK_FOR[name]})" for name in names)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {looks}", {"now": timezone.now()})
        return [name for name, found in zip(names, cursor.fetchone(), strict=True) if found]
