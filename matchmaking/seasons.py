"""Seasons. A new one is a single row: each player's reset is written with their next match."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from matchmaking.models import Season

MONTHS = 3
SHORTEST = timedelta(days=30)
# Whoever has not played for this long is off the leaderboard until they do.
INACTIVE = timedelta(days=28)


def end_of(start: datetime) -> datetime:
    """The start of a calendar quarter."""
    earliest = (start + SHORTEST).astimezone(UTC)
    year, month = divmod(earliest.year * 12 + ((earliest.month - 1) // MONTHS + 1) * MONTHS, 12)
    return datetime(year, month + 1, 1, tzinfo=UTC)


def current() -> Season:
    """Unsaved, until the first one has been opened."""
    return Season.objects.order_by("-number").first() or _starting(1)


def open_due() -> Season:
    """The current season, after starting it if its time has come. Under the ledger's lock."""
    season = current()
    if season.ends_at <= timezone.now():
        season = _starting(season.number + 1)
    if season._state.adding:
        season.save(force_insert=True)
    return season


def active_since(season: Season) -> datetime:
    """A season that is over keeps the standings of its last day."""
    return min(timezone.now(), season.ends_at) - INACTIVE


def _starting(number: int) -> Season:
    now = timezone.now()
    return Season(number=number, starts_at=now, ends_at=end_of(now))
