"""Reading one player's standing and matches."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, FloatField, Subquery

from accounts.models import Player
from matchmaking import boards, books, ledger, rating, seasons, tiers
from matchmaking.boards import page as page
from matchmaking.models import LedgerEntry, Season, Standing, Wait


class Point(NamedTuple):
    at: datetime
    points: int
    # None for a new season's reset.
    table: str | None


class Waits(NamedTuple):
    count: int  # type: ignore[assignment]
    median_s: float
    p95_s: float


class Percentile(Aggregate):
    template = "percentile_cont(%(share)s) WITHIN GROUP (ORDER BY %(expressions)s)"
    output_field = FloatField()


def standing_of(player: Player) -> Standing:
    return standings_of([player.pk])[player.pk]


def standings_of(players: Collection[int]) -> dict[int, Standing]:
    """For reading only: each includes a new season's reset that its next match will write."""
    latest = Subquery(Season.objects.order_by("-number").values("number")[:1])
    known = Standing.objects.filter(player__in=players).annotate(latest=latest)
    if behind := [each for each in known if each.latest and each.latest > each.season]:
        season = seasons.current()
        for standing in behind:
            books.Book(standing).enter(season)
    found: dict[int, Standing] = {standing.pk: standing for standing in known}
    return {player: found.get(player) or Standing(player_id=player) for player in players}


def card(player: Player | None) -> dict[str, Any]:
    """The shape of `shapes.RankedSerializer`."""
    standing = standing_of(player) if player else Standing()
    tier = standing.tier
    return {
        "played": standing.played,
        "placements_left": standing.placements_left,
        "points": standing.shown_points,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "tier": tier,
        "next_tier": tier and tiers.above(standing.points),
        "position": boards.position(standing) if tier else None,
    }


def skills(players: Collection[int]) -> dict[int, float]:
    known = Standing.objects.filter(player__in=players).values_list("player", "skill")
    return dict.fromkeys(players, rating.FIRST_SKILL) | dict(known)


def placements(player: Player) -> list[str | None]:
    """The outcome of each placement match; None for those still to play."""
    first = ledger.matches(player.pk).exclude(ledger.is_void()).order_by("id")
    outcomes = first.values_list("outcome", flat=True)[: rating.PLACEMENTS]
    return [*outcomes, *[None] * rating.PLACEMENTS][: rating.PLACEMENTS]


def history(player: Player, most: int = 200) -> list[Point]:
    """Their points after each of their latest rows since they were placed, oldest first."""
    rows = LedgerEntry.objects.filter(player=player, played__gte=rating.PLACEMENTS).order_by("-id")
    return [Point(*row) for row in rows.values_list("at", "points", "table")[:most]][::-1]


def changes(player: Player, tables: Collection[str]) -> dict[str | None, LedgerEntry]:
    """By table. Each has `voided`."""
    return {row.table_id: row for row in ledger.matches(player.pk).filter(table__in=tables)}


def last_match(player: Player) -> LedgerEntry | None:
    return ledger.matches(player.pk).order_by("-id").first()


def waits(since: datetime) -> dict[str, Waits]:
    """By mode, for those who were seated."""
    figures = Count("*"), Percentile("seconds", share=0.5), Percentile("seconds", share=0.95)
    rows = Wait.objects.filter(at__gte=since).values_list("mode")
    counted = rows.annotate(**dict(zip(Waits._fields, figures, strict=True)))
    return {mode: Waits(*rest) for mode, *rest in counted}
