"""`/metrics`, for Prometheus. It does not exist until the operator sets a token for it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from time import perf_counter

import redis
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from accounts.api import OUTAGES
from games.tables import clocks, seating
from games.tables.models import Review, Unread

type Handler = Callable[[HttpRequest], HttpResponse]

REQUESTS = Histogram(
    "chaikhana_request_seconds",
    "How long pages and calls take.",
    ["route", "status"],
    buckets=(0.005, 0.02, 0.05, 0.2, 1),
)


def timed(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        began = perf_counter()
        response = handle(request)
        # The pattern and never the path, which holds names and room codes.
        route = f"/{request.resolver_match.route}" if request.resolver_match else ""
        REQUESTS.labels(route, f"{response.status_code // 100}xx").observe(perf_counter() - began)
        return response

    return middleware


class Backlog(Collector):
    """What all the nodes share. A part that is down leaves its figures out."""

    def collect(self) -> Iterator[Metric]:
        with suppress(*OUTAGES):
            yield _gauge("live_tables", "Matches in play.", seating.in_play().count())
            yield _gauge("overdue_seconds", "The latest deal, timeout or bot.", clocks.lateness())
            yield _gauge("unread_results", "Results still to be counted.", Unread.objects.count())
            due = Review.objects.filter(done=False).count()
            yield _gauge("reviews_due", "Matches still to be reviewed.", due)
        waiting = GaugeMetricFamily("chaikhana_tasks_waiting", "By queue.", labels=["queue"])
        with (
            suppress(*OUTAGES),
            redis.Redis.from_url(settings.REDIS_URL, socket_timeout=1) as valkey,
        ):
            for queue in (settings.CLOCKS, settings.CHORES, settings.BOTS):
                waiting.add_metric([queue], valkey.llen(queue))
            yield waiting


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"chaikhana_{name}", meaning, value)


@never_cache
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if not (
        settings.METRICS_TOKEN and constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}")
    ):
        raise Http404
    return HttpResponse(generate_latest(REGISTRY) + generate_latest(Backlog()), CONTENT_TYPE_LATEST)
