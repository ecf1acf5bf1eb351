"""Reading standings. Players level on points share a position."""

from typing import NamedTuple

from accounts.models import Player
from matchmaking.models import PLACED, LedgerEntry, Standing
from matchmaking.rating import PLACEMENTS

PAGE_SIZE = 50
LAST_PAGE = 100_000


class Row(NamedTuple):
    position: int
    name: str
    points: int
    streak: int
    played: int


class Page(NamedTuple):
    players: list[Row]
    page: int
    next: int | None


def standing_of(player: Player) -> Standing:
    return Standing.objects.filter(player=player).first() or Standing(player=player)


def position(points: int) -> int:
    return 1 + Standing.objects.filter(PLACED, points__gt=points).count()


def placements(player: Player) -> list[str | None]:
    """The outcome of each placement match; None for those still to play."""
    first = LedgerEntry.objects.filter(player=player).order_by("id")[:PLACEMENTS]
    return [*first.values_list("outcome", flat=True), *[None] * PLACEMENTS][:PLACEMENTS]


def page(number: int = 1, size: int = PAGE_SIZE) -> Page:
    skipped = (number - 1) * size
    placed = Standing.objects.filter(PLACED).order_by("-points", "player")
    # The page is cut from the index first, so that the skipped rows are joined to nothing.
    chosen = placed.filter(pk__in=placed.values("pk")[skipped : skipped + size + 1])
    found = list(chosen.values_list("player__name", "points", "streak", "played"))
    rows: list[Row] = []
    for place, (name, points, streak, played) in enumerate(found[:size], skipped + 1):
        if not rows:
            place = position(points)
        elif rows[-1].points == points:
            place = rows[-1].position
        rows.append(Row(place, name, points, streak, played))
    return Page(rows, number, number + 1 if len(found) > size else None)
