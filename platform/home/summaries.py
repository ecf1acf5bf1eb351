"""What the home screen and the page after a match show, as template context."""

from typing import Any

from accounts.models import Player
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
    summary: dict[str, Any] = {"mode": MODES.get(table.mode), "seat": own, "result": result}
    if result:
        summary["teams"] = _teams(result, seats, own)
    if own:
        # In this order, a rating that lands between the two queries is still seen.
        summary["unrated"] = Unrated.objects.filter(table=table).exists()
        summary["entry"] = LedgerEntry.objects.filter(table=table, player=player).first()
        if summary["entry"]:
            summary |= standing(player)
    if own and result:
        summary["outcome"] = rating.outcome(own.number, result.sides, result.winners, result.left)
        summary["left"] = own.number in result.left
    return summary


def _teams(result: Result, seats: list[Seat], own: Seat | None) -> list[dict[str, Any]]:
    """The viewer's team first."""
    teams = [
        {
            "total": total,
            "won": side in result.winners,
            "seats": [seat for seat in seats if result.sides[seat.number] == side],
        }
        for side, total in enumerate(result.totals)
    ]
    return sorted(teams, key=lambda team: own not in team["seats"])
