"""The dashboard's figures: a sample each minute, and their averages over a period."""

from datetime import UTC, datetime, timedelta
from typing import Any, TypedDict

from django.db.models import DateTimeField, F, Func, Max, Q, Sum, Value
from django.utils import timezone

from games.tables import seating
from games.tables.models import Result
from matchmaking import ladder
from moderation.models import Case, Sample
from social import presence

MINUTE = timedelta(minutes=1)
EPOCH = datetime(2000, 1, 1, tzinfo=UTC)
PERIODS = {
    "hour": timedelta(hours=1),
    "day": timedelta(days=1),
    "week": timedelta(days=7),
    "month": timedelta(days=30),
}
USUAL_PERIOD = "day"
POINTS = 60


class Point(TypedDict):
    at: datetime
    online: int
    tables: int
    open_reports: int
    # None where nobody was seated, or no match ended.
    wait: float | None
    abandonment: float | None


def counts() -> dict[str, int]:
    reports = Case.objects.filter(closed_at=None).aggregate(sum=Sum("report_count", default=0))
    return {
        "online": presence.online_count(),
        "tables": seating.in_play().count(),
        "open_reports": reports["sum"],
    }


def take() -> bool:
    """False if this minute has its sample already."""
    at = timezone.now().replace(second=0, microsecond=0)
    if Sample.objects.filter(at=at).exists():
        return False
    ended = Result.objects.filter(ended_at__gte=at - MINUTE, ended_at__lt=at, aborted=False)
    waits = ladder.waits(timezone.now() - MINUTE).values()
    sample = Sample(
        at=at,
        seated=sum(each.count for each in waits),
        waited=sum(each.count * each.median_s for each in waits),
        ended=ended.count(),
        abandoned=ended.filter(~Q(left=[]) | Q(abandoned=True)).count(),
        **counts(),
    )
    Sample.objects.bulk_create([sample], ignore_conflicts=True)
    return True


def over(period: timedelta) -> list[Point]:
    """At most `POINTS` steps, oldest first. A count is the highest of its step."""
    step = Func(
        Value(period / POINTS),
        F("at"),
        Value(EPOCH),
        function="date_bin",
        output_field=DateTimeField(),
    )
    samples = Sample.objects.filter(at__gt=timezone.now() - period).values(step=step)
    sums = [Sum(each) for each in ("seated", "waited", "ended", "abandoned")]
    rows = samples.annotate(Max("online"), Max("tables"), Max("open_reports"), *sums)
    return [_point(row) for row in rows.order_by("step")]


def _point(row: Any) -> Point:
    seated, ended = row["seated__sum"], row["ended__sum"]
    return Point(
        at=row["step"],
        online=row["online__max"],
        tables=row["tables__max"],
        open_reports=row["open_reports__max"],
        wait=round(row["waited__sum"] / seated, 1) if seated else None,
        abandonment=round(100 * row["abandoned__sum"] / ended, 1) if ended else None,
    )
