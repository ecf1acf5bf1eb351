"""The announcements and the drain, as every page shows them.

Pages read a copy in Valkey, so they ask nothing of the database, which may be what failed.
"""

import logging
from contextlib import suppress
from datetime import datetime
from functools import cache
from time import monotonic

import msgspec
import redis
from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language

from games.tables import seating
from moderation.models import Announcement

KEY = "chaikhana:banner"
# Poked at each new announcement, for the pages that stay open.
TOPIC = "announcements"
FRESH_S = 2
PATIENCE_S = 0.2

logger = logging.getLogger(__name__)


class Line(msgspec.Struct):
    id: int
    text: str
    language: str
    ends_at: datetime


class Banner(msgspec.Struct):
    draining: bool = False
    announcements: list[Line] = []


class _Kept:
    banner = Banner()
    stale_at = 0.0


def stored() -> Banner:
    showing = Announcement.objects.filter(ends_at__gt=timezone.now()).order_by("id")
    lines = [Line(each.pk, each.text, each.language, each.ends_at) for each in showing]
    return Banner(seating.is_draining(), lines)


def publish() -> None:
    """After each change, and at each sweep, since Valkey may have lost its copy."""
    try:
        _valkey(settings.REDIS_URL).set(KEY, msgspec.json.encode(stored()))
    except redis.RedisError as error:
        logger.info("The announcements wait for the next sweep: %s", error)
    _Kept.stale_at = 0


def shown() -> Banner:
    """In the reader's language. While Valkey is away, what was last read from it."""
    if monotonic() >= _Kept.stale_at:
        _Kept.stale_at = monotonic() + FRESH_S
        with suppress(redis.RedisError):
            if isinstance(copy := _valkey(settings.REDIS_URL).get(KEY), bytes):
                _Kept.banner = msgspec.json.decode(copy, type=Banner)
    banner, now = _Kept.banner, timezone.now()
    lines = [
        line
        for line in banner.announcements
        if line.ends_at > now and line.language in ("", get_language())
    ]
    return Banner(banner.draining, lines)


@cache
def _valkey(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url, socket_timeout=PATIENCE_S, socket_connect_timeout=PATIENCE_S, retry=None
    )
