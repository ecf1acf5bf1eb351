"""Notices about an event. Each kind is worded in templates/tournaments/notices/."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.tables.models import Seat
from social import notices
from tournaments.models import Event, Member

SUMMONS = "tournaments.match"


def tell(event: Event, members: QuerySet[Member], kind: str, **details: Any) -> None:
    if ids := list(members.exclude(player=None).values_list("player", flat=True)):
        url = event.get_absolute_url()
        notices.send(ids, f"tournaments.{kind}", url=url, name=event.name, **details)


def summon(event: Event, player_ids: list[int], table_id: str) -> None:
    url, until = _address(table_id), timezone.now() + event.grace
    notices.send(player_ids, SUMMONS, url=url, go=True, expires_at=until, name=event.name)


def dismiss(seats: Iterable[Seat]) -> None:
    """Take back the call to these seats, so that it leads nobody to a table that is over."""
    called = {seat.player_id: _address(seat.table_id) for seat in seats if seat.player_id}
    notices.withdraw(SUMMONS, called, url__in=set(called.values()))


def _address(table_id: str) -> str:
    return reverse("table", args=[table_id])
