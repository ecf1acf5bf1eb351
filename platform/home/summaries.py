"""What there is to say after a match, for its page and its call alike."""

from typing import Any

from accounts.models import Player
from games.engine.penalties import PenaltyRules
from games.rooms.services import room_of_table
from games.rules import RULES
from games.stats import awards, counting
from games.stats.models import PRIVATE_MODES, Outcome
from games.tables.models import Result, Seat, Table
from home.titles import TOURNAMENT, title
from matchmaking.modes import MODES
from tournaments import showcase


def match(table: Table, player: Player) -> dict[str, Any]:
    seats = list(Seat.objects.filter(table=table).select_related("player").order_by("number"))
    own = next((seat for seat in seats if seat.player_id == player.pk), None)
    result = Result.objects.filter(table=table).first()
    rules = table.settings["rules"]
    summary: dict[str, Any] = {
        "table": table,
        "mode": MODES.get(table.mode),
        "title": title(table.mode, rules),
        "seat": own,
        "result": result,
        "lowest_wins": issubclass(RULES[rules], PenaltyRules),
        "event": showcase.event_of_table(table.id, player.pk) if table.mode == TOURNAMENT else None,
        "room": room_of_table(table.id) if own else None,
        "outcome": None,
        "counting": False,
        "achievements": [],
    }
    if result:
        summary["sides"] = _sides(result, seats, own, summary["lowest_wins"])
    if own and result and not result.aborted:
        summary["outcome"] = Outcome.of(result, own.number)
        summary["left"] = own.number in result.left
        if table.mode not in PRIVATE_MODES:
            # In this order, a count that lands between the two queries is still seen.
            summary["counting"] = counting.is_pending(table.id)
            summary["achievements"] = awards.earned_in(table.id, player.pk)
    return summary


def _sides(
    result: Result, seats: list[Seat], own: Seat | None, lowest_wins: bool
) -> list[dict[str, Any]]:
    """The winners first, since a match can be won outright; then from the best total down."""
    sign = 1 if lowest_wins else -1
    order = sorted(
        range(len(result.totals)),
        key=lambda side: (side not in result.winners, sign * result.totals[side]),
    )
    return [
        {
            "total": result.totals[side],
            "won": side in result.winners,
            "own": own is not None and result.sides[own.number] == side,
            "seats": [seat for seat in seats if result.sides[seat.number] == side],
        }
        for side in order
    ]
