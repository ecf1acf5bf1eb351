"""`/api/v1/tables/ID` and the calls of a live table."""

from collections.abc import Callable
from typing import Any

import msgspec
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import OUTAGES, Problem
from accounts.schema import described as any_call
from games.bots import strategy
from games.engine import rack
from games.engine.refusal import Caution, Reason, Refusal
from games.engine.sitting import AWAY, NOT_YOUR_TURN, TOO_LATE, Entry
from games.tables import pulse, schema, services, steering, wording
from games.tables.messages import EntropyGift, MoveCommand, RackQuestion
from games.tables.models import Table
from games.tables.replica import NOT_SEATED, SEALED, STALE, Replica

NO_HINTS = Reason("no_hints", "Hints are for rooms that allow them, and games against bots alone.")
STILL_LIVE = Reason("not_over", "The record is published when the match is over.")

STATUSES = {NOT_SEATED: 403, SEALED: 403, NO_HINTS: 403, STALE: 409, TOO_LATE: 409, STILL_LIVE: 409}


def described[F: Callable[..., Response]](
    summary: str, answer: Any = None, body: Any = None, **more: Any
) -> Callable[[F], F]:
    return any_call(summary, {200 if answer else 204: answer}, body, tags=["tables"], **more)


class TableCall(APIView):
    def body[T](self, shape: type[T]) -> T:
        try:
            return msgspec.convert(self.request.data, shape)
        except msgspec.ValidationError as error:
            raise Problem(400, "malformed", f"{error}.") from None

    def seat(self, replica: Replica) -> int | None:
        return replica.admit(self.request.user.pk)

    def note(self, table_id: str, entry_from: Callable[[Replica, int], Entry | None]) -> Response:
        """Log the note, if any, that `entry_from` makes for the caller's seat."""

        def propose(replica: Replica) -> Entry | None:
            if (seat := self.seat(replica)) is None:
                raise Refusal(NOT_SEATED)
            return entry_from(replica, seat)

        services.submit(table_id, propose)
        return Response(status=204)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, OUTAGES):
            pulse.interrupted.set()
        elif isinstance(exc, Table.DoesNotExist):
            exc = Problem(404, "not_found", "There is no such table.")
        elif isinstance(exc, Refusal):
            status = 428 if isinstance(exc, Caution) else STATUSES.get(exc.reason, 422)
            exc = Problem(status, **wording.shown(exc))
        return super().handle_exception(exc)


class View(TableCall):
    @described("Your view of a table", schema.TableView)
    def get(self, request: Request, table_id: str) -> Response:
        return Response(services.view(table_id, request.user.pk))


class Moves(TableCall):
    @described("Play a move", schema.Played, MoveCommand)
    def post(self, request: Request, table_id: str) -> Response:
        command = self.body(MoveCommand)
        services.submit(
            table_id,
            lambda replica: replica.entry_for(self.seat(replica), command),
            careful=command.careful,
        )
        return Response({"seq": command.seq + 1})


class Entropy(TableCall):
    @described("Add your random bytes to the deals", body=EntropyGift)
    def post(self, request: Request, table_id: str) -> Response:
        given = self.body(EntropyGift).entropy.strip().lower()

        def giving(replica: Replica, seat: int) -> Entry | None:
            is_new = given not in replica.sitting.entropy[seat :: len(replica.sitting.status)]
            return replica.entry(seat, "table", f"entropy {given}") if is_new else None

        return self.note(table_id, giving)


class Back(TableCall):
    @described("Take your seat back from the bot that sat in")
    def post(self, request: Request, table_id: str) -> Response:
        def returning(replica: Replica, seat: int) -> Entry | None:
            is_away = replica.sitting.status[seat] == AWAY and not replica.sitting.over
            return replica.entry(seat, "table", "back") if is_away else None

        return self.note(table_id, returning)


class Quit(TableCall):
    @described("Leave the match for good")
    def post(self, request: Request, table_id: str) -> Response:
        return self.note(table_id, steering.quitting)


class Rack(TableCall):
    @described("What groups of pieces are worth", schema.Weights, RackQuestion)
    def post(self, request: Request, table_id: str) -> Response:
        groups = self.body(RackQuestion).groups
        with services.opened(table_id) as replica:
            return Response(rack.weigh(*replica.rack_of(self.seat(replica)), groups))


class Arrangement(TableCall):
    @described("Your hand in its best melds", schema.Arrangement)
    def get(self, request: Request, table_id: str) -> Response:
        with services.opened(table_id) as replica:
            return Response(rack.arrangement(*replica.rack_of(self.seat(replica))))


class Hint(TableCall):
    @described("The move that the expert would play for you, and why", schema.Hint)
    def get(self, request: Request, table_id: str) -> Response:
        with services.opened(table_id) as replica:
            seat, match = self.seat(replica), replica.sitting.match
            if not replica.allows_hints(seat):
                raise Refusal(NO_HINTS)
            view = match.view(seat)
            if view["turn"] != seat:
                raise Refusal(NOT_YOUR_TURN)
            round, seat = replica.rack_of(seat)
            past = list(round.past)
            partners = round.partners(seat) if round.phase == "draw" else []
        best = strategy(match.rules).options(match.rules, view, past)[0]
        why = wording.said(best.reason, best.details)
        return Response({"move": best.move, "why": why, "partners": " ".join(partners)})
