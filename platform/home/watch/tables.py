"""The list of live tables: by their best player's points, then by how many people play."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, F, Max, OuterRef, Subquery

from games.rules import find
from games.tables.models import Seat, Table
from games.tables.replica import seats_at
from games.tables.seating import watchable
from home.titles import title
from matchmaking import practice
from matchmaking.models import Standing
from matchmaking.rating import PLACEMENTS

PAGE_SIZE = 20
# Ordering takes time for every table, so an order of more than so many is kept for a moment.
MANY, ORDER_KEPT_S = 200, 5


class Live(NamedTuple):
    table: str
    mode: str
    rules: str
    title: str
    began_at: datetime
    sides: list[list[Seat]]


def page(number: int = 1) -> dict[str, Any]:
    order, end = _order(), number * PAGE_SIZE
    ids = order[end - PAGE_SIZE : end]
    found = watchable().only("mode", "settings", "began_ms").in_bulk(ids)
    seats = seats_at(found, ["player__standing"])
    return {
        "tables": [_live(found[each], seats[each]) for each in ids if each in found],
        "page": number,
        "next": number + 1 if len(order) > end else None,
    }


def _order() -> list[str]:
    if kept := cache.get("watch"):
        return list(kept)
    # A join would pass through every player's row on the way to their standing.
    placed = Standing.objects.filter(player=OuterRef("seats__player"), played__gte=PLACEMENTS)
    best = Max(Subquery(placed.values("points")))
    # A practice table may give way at any moment.
    tables = watchable().exclude(mode=practice.MODE)
    ordered = tables.alias(best=best, people=Count("seats__player")).order_by(
        F("best").desc(nulls_last=True), "-people", "-began_ms", "id"
    )
    order = list(ordered.values_list("id", flat=True))
    if len(order) > MANY:
        cache.set("watch", order, ORDER_KEPT_S)
    return order


def _live(table: Table, seats: list[Seat]) -> Live:
    rules = table.settings["rules"]
    side_of = find(rules, len(seats), table.settings["options"]).sides
    sides = [[each for each in seats if side_of[each.number] == n] for n in sorted(set(side_of))]
    began_at = datetime.fromtimestamp(table.began_ms / 1000, UTC)
    return Live(table.id, table.mode, rules, title(table.mode, rules), began_at, sides)
