from typing import Any

from celery import shared_task
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts import visits
from accounts.models import Visit

MOST_AT_ONCE = 20_000


@shared_task
def tidy() -> None:
    """Forget old addresses, and sessions that have expired."""
    now = timezone.now()
    _delete_some(Visit.objects.filter(seen_at__lt=now - visits.KEPT_FOR))
    _delete_some(Session.objects.filter(expire_date__lt=now))


def _delete_some(rows: QuerySet[Any]) -> None:
    rows.filter(pk__in=rows.values("pk")[:MOST_AT_ONCE]).delete()
