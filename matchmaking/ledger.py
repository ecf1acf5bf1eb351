"""Writing ranked results into the ledger, each once and in the order that they ended."""

from django.db import connection, transaction

from games.tables.models import Result, Seat
from matchmaking import rating
from matchmaking.models import LedgerEntry, Standing, Unrated

# Any number that no other advisory lock in the database uses.
LEDGER_LOCK = 0x6C6564676572
SUMS = ["skill", "doubt", "points", "played", "streak"]


def catch_up() -> None:
    while _rate_next():
        pass


@transaction.atomic
def _rate_next() -> bool:
    """False when there is nothing to rate, or when another worker is at it."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [LEDGER_LOCK])
        if not cursor.fetchone()[0]:
            return False
    ended = Result.objects.filter(pk__in=Unrated.objects.values("table"))
    result = ended.order_by("ended_at", "pk").first()
    if result is None:
        return False
    _write(result)
    Unrated.objects.filter(table=result.pk).delete()
    return True


def _write(result: Result) -> None:
    seats = Seat.objects.filter(table=result.pk).order_by("number")
    players = list(seats.values_list("player", flat=True))
    known = Standing.objects.in_bulk(players)
    standings = [known.get(player) or Standing(player_id=player) for player in players]
    forms = [standing.form for standing in standings]
    entries = []
    for seat, standing in enumerate(standings):
        # A deleted account leaves its seat empty, and counts for the others as a newcomer.
        if standing.pk is None:
            continue
        outcome = rating.outcome(seat, result.sides, result.winners, result.left)
        change = rating.change(seat, forms, result.sides, outcome)
        entry = LedgerEntry(
            table_id=result.pk,
            player_id=standing.pk,
            outcome=outcome,
            left=seat in result.left,
            skill_change=change.skill,
            doubt_change=change.doubt,
            points_change=change.points,
        )
        standing.add(entry)
        entry.played, entry.points = standing.played, standing.points
        entries.append(entry)
    LedgerEntry.objects.bulk_create(entries)
    Standing.objects.bulk_create(
        [standing for standing in standings if standing.pk is not None],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=SUMS,
    )
