"""One process's folded copy of a table. It is only a cache: the log decides."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple, Self

import msgspec
from django.contrib.staticfiles.storage import staticfiles_storage
from django.utils.translation import gettext

from games.engine.record import sit_down
from games.engine.refusal import Reason, Refusal
from games.engine.round import Round, View
from games.engine.sitting import BETWEEN_ROUNDS, LEFT, Actor, Entry
from games.rules import find
from games.tables.messages import MoveCommand
from games.tables.models import Seat, Table, now_ms

STALE = Reason("stale", "The table has changed since that move was made.")
NOT_SEATED = Reason("not_seated", "You have no seat at this table.")
SEALED = Reason("sealed", "A duplicate match can be watched only when both its tables are done.")


class Row(NamedTuple):
    """A `LogEntry`, as it is inserted and as other processes hear of it."""

    table: str
    number: int
    entry: Entry
    clock_since_ms: int | None
    due_ms: int | None
    for_bot: bool = False


class Replica:
    def __init__(self, table: Table, seats: list[Seat]) -> None:
        self.table = table
        self.id = table.id
        self._seats = seats
        self._seat_of = {seat.player_id: seat.number for seat in self._seats if seat.player_id}
        self.forget()

    @classmethod
    def load(cls, table_id: str) -> Self:
        """The table before its first entry."""
        return cls.of_seats(seats_at({table_id}).get(table_id))

    @classmethod
    def of_seats(cls, seats: list[Seat] | None) -> Self:
        if not seats:
            raise Table.DoesNotExist
        return cls(seats[0].table, seats)

    def forget(self) -> None:
        """Go back to the start, as after applying an entry that did not reach the log."""
        self.sitting = sit_down(find, self.table.settings, bytes(self.table.secret))

    def seat_of(self, player_id: int | None) -> int | None:
        return self._seat_of.get(player_id or 0)

    def admit(self, player_id: int | None) -> int | None:
        """A viewer's seat, or None for a spectator, unless the table may have none."""
        seat = self.seat_of(player_id)
        if seat is None and self.sitting.settings.duplicate and not self.sitting.over:
            raise Refusal(SEALED)
        return seat

    @property
    def has_gone_players(self) -> bool:
        """They may since have been renamed or deleted, so look at the seats before showing them."""
        return self.sitting.over or LEFT in self.sitting.status

    def look_at_seats(self) -> None:
        self._seats = seats_at({self.id})[self.id]

    def entry(self, seat: int | None, actor: Actor, text: str) -> Entry:
        return Entry(now_ms() - self.table.began_ms, seat, actor, text)

    def entry_for(self, seat: int | None, command: MoveCommand) -> Entry | None:
        """The entry that a player's command asks for; None if it has been played already."""
        sitting = self.sitting
        if seat is None:
            raise Refusal(NOT_SEATED)
        text = sitting.match.rules.grammar.parse(command.move).text
        if command.seq == sitting.seq(seat):
            return self.entry(seat, "player", text)
        if sitting.has_played(seat, command.seq, text):
            return None
        raise Refusal(STALE)

    def row(self, applied: Entry) -> Row:
        sitting = self.sitting
        since, due = self.epoch(sitting.clock_since), self.epoch(sitting.due)
        # Whoever sits in for an absent player must first wait for a pulse, as a timeout does.
        round = sitting.match.round
        for_bot = since is None and round and sitting.bot_to_move and sitting.bots[round.turn]
        return Row(self.id, sitting.length - 1, applied, since, due, bool(for_bot))

    def epoch(self, since_began: int | None) -> int | None:
        return None if since_began is None else self.table.began_ms + since_began

    def ms_left(self) -> int | None:
        deadline = self.epoch(self.sitting.deadline)
        return None if deadline is None else max(0, deadline - now_ms())

    def rack_of(self, seat: int | None) -> tuple[Round, int]:
        if seat is None:
            raise Refusal(NOT_SEATED)
        if self.sitting.match.round is None:
            raise Refusal(BETWEEN_ROUNDS)
        return self.sitting.match.round, seat

    def allows_hints(self, seat: int | None) -> bool:
        others = (bot for number, bot in enumerate(self.sitting.bots) if number != seat)
        return seat is not None and (self.sitting.settings.hints or all(others))

    def players(self) -> list[View]:
        return [{"name": _name(seat), "bot": seat.label} for seat in self._seats]

    def view(self, seat: int | None) -> View:
        sitting, settings = self.sitting, self.sitting.settings
        return {
            "table": self.id,
            "mode": self.table.mode,
            "rules": settings.rules,
            "title": gettext(sitting.match.rules.title),
            "options": msgspec.to_builtins(sitting.match.rules.options),
            "layout": sitting.match.rules.layout,
            "players": self.players(),
            "sides": sitting.match.rules.sides,
            "status": list(sitting.status),
            "commitment": self.table.commitment,
            "hints": self.allows_hints(seat),
            "stakes": settings.stakes,
            "twin": self.table.twin_id,
            "paused": sitting.paused,
            "release": release(),
            "seq": sitting.seq(seat),
            "clock": settings.clock,
            "ms": self.ms_left(),
            **sitting.match.view(seat),
        }


def seats_at(
    table_ids: Collection[str], related: Collection[str] = ("table", "player")
) -> dict[str, list[Seat]]:
    seats = Seat.objects.filter(table__in=table_ids).select_related(*related)
    found: dict[str, list[Seat]] = {}
    for seat in seats.defer("table__record").order_by("number"):
        found.setdefault(seat.table_id, []).append(seat)
    return found


@cache
def release() -> str:
    """Changes whenever the browser's code does."""
    return str(getattr(staticfiles_storage, "manifest_hash", ""))


def _name(seat: Seat) -> str:
    if seat.player:
        return seat.player.name
    return gettext("Bot %d") % (seat.number + 1) if seat.bot else gettext("Anonymous")
