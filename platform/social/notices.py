"""Telling a player something, on whichever page they have open."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from accounts import pokes
from social import topics
from social.models import Notice

KEPT = timedelta(days=30)


def send(
    player_ids: Iterable[int],
    kind: str,
    *,
    url: str = "",
    go: bool = False,
    expires_at: datetime | None = None,
    who: int | None = None,
    **details: Any,
) -> None:
    """`kind` is "APP.KIND", worded by `APP/notices/KIND.html` from `who` and `details`."""
    readers, now = set(player_ids), timezone.now()
    facts = {"kind": kind, "url": url, "go": go, "who_id": who, "details": details}
    Notice.objects.bulk_create(
        Notice(player_id=each, sent_at=now, expires_at=expires_at or now + KEPT, **facts)
        for each in readers
    )
    _tell(readers)


def withdraw(kind: str, player_ids: Iterable[int], **filters: Any) -> None:
    readers = set(player_ids)
    if Notice.objects.filter(player__in=readers, kind=kind, **filters).delete()[0]:
        _tell(readers)


def withdraw_invitations(player_id: int, who: int) -> None:
    """An invitation is a notice from a player that lapses early."""
    invitations = Notice.objects.filter(who=who, expires_at__lt=F("sent_at") + KEPT)
    if invitations.filter(player=player_id).delete()[0]:
        _tell([player_id])


def of(player_id: int) -> QuerySet[Notice]:
    current = Notice.objects.filter(player=player_id, expires_at__gt=timezone.now())
    return current.select_related("who").order_by("-id")


def mark_read(player_id: int, **filters: Any) -> None:
    if Notice.objects.filter(player=player_id, read=False, **filters).update(read=True):
        _tell([player_id])


def worded(notice: Notice) -> SafeString:
    app, _, kind = notice.kind.partition(".")
    context = {**notice.details, "who": notice.who}
    return mark_safe(render_to_string(f"{app}/notices/{kind}.html", context).strip())


def forget_expired() -> None:
    Notice.objects.filter(expires_at__lt=timezone.now()).delete()


def _tell(readers: Iterable[int]) -> None:
    pokes.poke(*(topics.own(topics.NOTICES, each) for each in readers))
