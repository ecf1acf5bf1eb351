"""A player's stats, partners and history, each in a fixed number of indexed queries."""

from typing import NamedTuple

from games.stats.models import PRIVATE_MODES, Line, Partnership, Tally
from games.tables.models import Result, Seat
from games.tables.replica import seats_at

PARTNERS_SHOWN = 5
PAGE_SIZE = 20


class Played(NamedTuple):
    line: Line
    result: Result
    seats: list[Seat]

    @property
    def side(self) -> int:
        return int(self.result.sides[self.line.seat])

    @property
    def partners(self) -> list[Seat]:
        others = (seat for seat in self.seats if seat.number != self.line.seat)
        return [seat for seat in others if self.result.sides[seat.number] == self.side]

    @property
    def opponents(self) -> list[Seat]:
        return [seat for seat in self.seats if self.result.sides[seat.number] != self.side]

    @property
    def totals(self) -> list[int]:
        """The player's own side first."""
        totals = list(self.result.totals)
        return [totals.pop(self.side), *totals]

    @property
    def left(self) -> bool:
        return self.line.seat in self.result.left

    @property
    def private(self) -> bool:
        return self.line.mode in PRIVATE_MODES

    @property
    def voided(self) -> bool:
        return not (self.line.counts or self.private)


class History(NamedTuple):
    matches: list[Played]
    # What to ask `before` for the next page.
    next: int | None


def tallies(player_id: int) -> list[Tally]:
    return list(Tally.objects.filter(player=player_id).order_by("against_bots", "-played", "id"))


def best_partners(player_id: int) -> list[Partnership]:
    """By wins together; of two that are level, the one that took fewer matches."""
    together = Partnership.objects.filter(player=player_id, played__gt=0).select_related("partner")
    return list(together.order_by("-wins", "played", "id")[:PARTNERS_SHOWN])


def history(
    player_id: int, viewer_id: int | None, before: int | None = None, size: int = PAGE_SIZE
) -> History:
    """The latest first."""
    lines = Line.objects.filter(player=player_id).order_by("-id")
    if viewer_id != player_id:
        lines = lines.exclude(mode__in=PRIVATE_MODES)
    if before:
        lines = lines.filter(id__lt=before)
    found = list(lines[: size + 1])
    tables = [line.table_id for line in found[:size]]
    results, seats = Result.objects.in_bulk(tables), seats_at(tables, ["player"])
    matches = [Played(line, results[line.table_id], seats[line.table_id]) for line in found[:size]]
    return History(matches, found[size - 1].pk if len(found) > size else None)
