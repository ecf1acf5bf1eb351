"""Handing each finished match to the apps that count it, once."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import transaction

from games.tables.aside import or_set_aside
from games.tables.models import Result, Unread

# The unread rows that this process has failed on.
_set_aside: set[int] = set()


def write(**fields: Any) -> Result:
    result = Result.objects.create(**fields)
    Unread.objects.bulk_create(Unread(result=result, reader=r) for r in settings.RESULT_READERS)
    return result


def read(reader: str, handle: Callable[[Result], object], most: int = 50) -> int:
    """Hand over the oldest unread results, each in a transaction of its own. Returns how many.

    Only one worker reads at a time, so that results are handled in order. One that `handle`
    fails on holds up no other.
    """
    unread = Unread.objects.filter(reader=reader).order_by("id")
    for count in range(most):
        waiting = unread.exclude(id__in=_set_aside).values_list("id", flat=True)
        if (first := waiting.first()) is None:
            return count
        with transaction.atomic():
            claimed = unread.filter(id=first).select_for_update(of=["self"], skip_locked=True)
            if (row := claimed.select_related("result").first()) is None:
                return count
            with or_set_aside(first, _set_aside, f"Result {row}"):
                handle(row.result)
                row.delete()
    return most
