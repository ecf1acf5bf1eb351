"""Copying the tables' score sheets to the bracket. No match waits for it."""

from datetime import timedelta
from time import monotonic

from django.db import transaction
from django.utils import timezone

from accounts.pokes import poke
from games.engine.duplicate import summed
from games.tables import services
from tournaments import attendance
from tournaments.models import Match

EVERY = timedelta(seconds=10)
MOST_AT_ONCE, LONGEST_S = 20, 0.1


def refresh() -> None:
    due = Match.objects.filter(peek_at__lte=timezone.now()).select_related("table", "event")
    began = monotonic()
    for match in due.defer("table__record").order_by("peek_at")[:MOST_AT_ONCE]:
        _copy(match)
        if monotonic() - began > LONGEST_S:
            break


def _copy(match: Match) -> None:
    sheets, over = [], True
    for table in attendance.tables_of(match):
        with services.opened(table) as replica:
            sheets.append([line["totals"] for line in replica.sitting.match.sheet])
            over &= replica.sitting.over
    sheet = list(map(summed, *sheets)) if len(sheets) > 1 else sheets[0]
    with transaction.atomic():
        # Nothing is written if the match has moved on since it was read.
        unchanged = Match.objects.filter(pk=match.pk, table=match.table_id, peek_at=match.peek_at)
        unchanged.update(sheet=sheet, peek_at=None if over else timezone.now() + EVERY)
        if sheet != match.sheet:
            poke(match.event.topic)
