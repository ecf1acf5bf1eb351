"""The list of live tables: by their best player's points, then by how many people play."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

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


class Live(NamedTuple):
    table: str
    mode: str
    rules: str
    title: str
    began_at: datetime
    sides: list[list[Seat]]


def page(number: int = 1) -> dict[str, Any]:
    # A join would pass through every player's row on the way to their standing.
    placed = Standing.objects.filter(player=OuterRef("seats__player"), played__gte=PLACEMENTS)
    best = Max(Subquery(placed.values("points")))
    # A practice table may give way at any moment.
    tables = watchable().exclude(mode=practice.MODE)
    ordered = tables.alias(best=best, people=Count("seats__player")).order_by(
        F("best").desc(nulls_last=True), "-people", "-began_ms", "id"
    )
    skipped = (number - 1) * PAGE_SIZE
    found = list(ordered.only("mode", "settings", "began_ms")[skipped : skipped + PAGE_SIZE + 1])
    seats = seats_at([table.id for table in found[:PAGE_SIZE]], ["player__standing"])
    return {
        "tables": [_live(table, seats[table.id]) for table in found[:PAGE_SIZE]],
        "page": number,
        "next": number + 1 if len(found) > PAGE_SIZE else None,
    }


def _live(table: Table, seats: list[Seat]) -> Live:
    rules = table.settings["rules"]
    side_of = find(rules, len(seats), table.settings["options"]).sides
    sides = [[each for each in seats if side_of[each.number] == n] for n in sorted(set(side_of))]
    began_at = datetime.fromtimestamp(table.began_ms / 1000, UTC)
    return Live(table.id, table.mode, rules, title(table.mode, rules), began_at, sides)
