"""How long moderation keeps what it holds."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from moderation.models import Announcement, Case, Quote, Sample

CHAT_DAYS = 90
CLOSED_CASE_DAYS = 365
SAMPLE_DAYS = 30
MOST_A_SWEEP = 1000


def forget() -> None:
    now = timezone.now()
    expired: list[QuerySet[Quote | Case | Sample | Announcement]] = [
        Quote.objects.filter(said_at__lt=now - timedelta(days=CHAT_DAYS)),
        Case.objects.filter(closed_at__lt=now - timedelta(days=CLOSED_CASE_DAYS)),
        Sample.objects.filter(at__lt=now - timedelta(days=SAMPLE_DAYS)),
        Announcement.objects.filter(ends_at__lt=now),
    ]
    for rows in expired:
        rows.filter(pk__in=rows.values("pk")[:MOST_A_SWEEP]).delete()
