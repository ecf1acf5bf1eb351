"""A player's notices, as they are shown them."""

from datetime import timedelta
from html import unescape
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.html import strip_tags

from social import circle, notices
from social.models import Notice

PAGE = 20
# Older than this, a notice is counted at the bell but interrupts nobody.
FRESH = timedelta(minutes=2)


def page(player_id: int, before: int | None = None, fresh: bool = False) -> dict[str, Any]:
    found = notices.of(player_id)
    unread = found.filter(read=False).count()
    if before:
        found = found.filter(pk__lt=before)
    if fresh:
        # A summons stands until it expires.
        found = found.filter(Q(go=True) | Q(sent_at__gt=timezone.now() - FRESH), read=False)
    rows = list(found[: PAGE + 1]) if unread or not fresh else []
    table = circle.live_table_of(player_id) if any(each.go for each in rows) else None
    return {
        "unread": unread,
        "notices": [_shown(each, table) for each in rows[:PAGE]],
        "next": rows[PAGE - 1].pk if len(rows) > PAGE else None,
    }


def _shown(notice: Notice, table: str | None) -> dict[str, Any]:
    html = notices.worded(notice)
    return {
        "id": notice.pk,
        "kind": notice.kind,
        "text": " ".join(unescape(strip_tags(html)).split()),
        "html": html,
        "url": notice.url or None,
        # Nobody is taken away from their table.
        "go": notice.go and bool(notice.url) and (table is None or table in notice.url),
        "read": notice.read,
        "sent_at": notice.sent_at,
    }
