"""What the home screen and the page after a match show, as template context."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine.penalties import PenaltyRules
from games.rooms.services import room_of_table
from games.rules import RULES
from games.tables.models import Result, Seat, Table
from matchmaking import ladder, rating
from matchmaking.models import LedgerEntry, Standing, Unrated
from matchmaking.modes import MODES


def standing(player: Player) -> dict[str, Any]:
    mine = ladder.standing_of(player)
    if mine.placements_left:
        return {"standing": mine, "placements": ladder.placements(player)}
    return {"standing": mine, "position": ladder.position(mine.points)}


def newcomer() -> dict[str, Any]:
    return {"standing": Standing(), "placements": [None] * rating.PLACEMENTS}


def last_ranked(player: Player) -> LedgerEntry | None:
    return LedgerEntry.objects.filter(player=player).order_by("-id").first()


def match(table: Table, player: Player) -> dict[str, Any]:
    seats = list(Seat.objects.filter(table=table).select_related("player").order_by("number"))
    own = next((seat for seat in seats if seat.player_id == player.pk), None)
    result = Result.objects.filter(table=table).first()
    variant, mode = RULES[table.settings["rules"]], MODES.get(table.mode)
    summary: dict[str, Any] = {
        "mode": mode,
        "title": mode.title if mode else _(variant.title),
        "seat": own,
        "result": result,
        "lowest_wins": issubclass(variant, PenaltyRules),
    }
    if result:
        summary["sides"] = _sides(result, seats, own, summary["lowest_wins"])
    if own:
        summary["room"] = room_of_table(table.id)
        # In this order, a rating that lands between the two queries is still seen.
        summary["unrated"] = Unrated.objects.filter(table=table).exists()
        summary["entry"] = LedgerEntry.objects.filter(table=table, player=player).first()
        if summary["entry"]:
            summary |= standing(player)
    if own and result:
        summary["outcome"] = rating.outcome(own.number, result.sides, result.winners, result.left)
        summary["left"] = own.number in result.left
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
