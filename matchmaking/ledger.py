"""Writing the ledger: each result once and in the order that they ended, and voids."""

from collections.abc import Collection, Sequence

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.tables.aside import or_set_aside
from games.tables.models import Result, Seat
from matchmaking import books, rating, seasons, verdicts
from matchmaking.models import Kind, LedgerEntry, Unrated
from matchmaking.verdicts import SIDES, Entrant, Meeting, Verdict

# Any number that no other advisory lock in the database uses.
LEDGER_LOCK = 0x6C6564676572
MOST_AT_ONCE = 100
# Voids never make a rating surer than this.
LEAST_DOUBT = 1.0
# Stands for a deleted account, which counts for the others as a newcomer.
NOBODY = -1

# The tables that this process has failed to rate.
_set_aside: set[str] = set()


def lock() -> None:
    """Held to the end of the transaction, by everything that writes a standing or a place."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [LEDGER_LOCK])


def is_void() -> Exists:
    """Of a row that has a `table` and a `player`."""
    same = LedgerEntry.objects.filter(table=OuterRef("table"), player=OuterRef("player"))
    return Exists(same.filter(kind=Kind.VOID))


def matches(player: int) -> QuerySet[LedgerEntry]:
    """Each has `voided`."""
    return LedgerEntry.objects.filter(player=player, kind=Kind.MATCH).annotate(voided=is_void())


def meetings(player: int, most: int = verdicts.REMEMBERED) -> list[Meeting]:
    latest = matches(player).exclude(is_void()).order_by("-id")[:most]
    return [Meeting(*row) for row in latest.values_list(*Meeting._fields)]


def catch_up() -> None:
    for _ in range(MOST_AT_ONCE):
        if not (_ended().exists() and _rate_next()):
            return


@transaction.atomic
def void(table_id: str) -> bool:
    """Give back what a match cost and take back what it gave. False if there is nothing to."""
    lock()
    # One that still waits to be rated would be rated afterwards, and stand.
    while _ended().filter(pk=table_id).exists():
        _rate_next()
    if table_id in _set_aside:
        Unrated.objects.filter(table=table_id).delete()
    rows = list(LedgerEntry.objects.filter(table=table_id).order_by("id"))
    if not rows or any(row.kind == Kind.VOID for row in rows):
        return False
    season, players = seasons.open_due(), [row.player_id for row in rows]
    earlier = books.entries_of(players)
    held, entries = books.fold(players, earlier), []
    for row in rows:
        book = held[row.player_id]
        entries += book.enter(season)
        standing, book.voided[table_id] = book.standing, row
        # A new season has already taken back a share of it.
        points = round(row.points_change * rating.SEASON_KEEPS ** (season.number - row.season))
        doubt = min(max(standing.doubt - row.doubt_change, LEAST_DOUBT), rating.FIRST_DOUBT)
        step = rating.Step(
            -row.skill_change, doubt - standing.doubt, max(-points, -standing.points)
        )
        standing.played -= 1
        entries.append(book.write(step, kind=Kind.VOID, table_id=table_id, season=season.number))
    LedgerEntry.objects.bulk_create(entries)
    # Streaks are now as if it had never been played, which only a fresh fold can tell.
    books.save(books.replay(players, [*earlier, *entries]).values())
    return True


def _ended() -> QuerySet[Result]:
    """The aborted ones are left to `refunds`."""
    unrated = Unrated.objects.exclude(table__in=_set_aside).values("table")
    return Result.objects.filter(pk__in=unrated, aborted=False)


@transaction.atomic
def _rate_next() -> bool:
    lock()
    result = _ended().order_by("ended_at", "pk").first()
    if result is None:
        return False
    with or_set_aside(result.pk, _set_aside, f"Rating table {result.pk}"):
        unrated = Unrated.objects.get(table=result.pk)
        _write(result, unrated.duos)
        unrated.delete()
    return True


def _write(result: Result, duos: Collection[int]) -> None:
    season = seasons.open_due()
    seats = list(Seat.objects.filter(table=result.pk).order_by("number"))
    held = books.load([seat.player_id for seat in seats if seat.player_id], season.number)
    entries = [entry for book in held.values() for entry in book.enter(season)]
    table = [
        _entrant(seat, held.get(seat.player_id or NOBODY), season.number)._replace(
            duo=SIDES[seat.number] in duos, left=seat.number in result.left
        )
        for seat in seats
    ]
    judged = verdicts.judge(table, result.totals, result.winners)
    pairs = {side: _duo_change(table, judged, side, held, season.number) for side in duos}
    for seat, (own, verdict) in enumerate(zip(table, judged, strict=True)):
        if own.player == NOBODY:
            continue
        partner = table[seat ^ 2].player
        entry = held[own.player].write(
            verdict.step,
            table_id=result.pk,
            season=season.number,
            at=result.ended_at,
            outcome=verdict.outcome,
            left=own.left,
            chance=verdict.chance,
            reasons=verdict.reasons,
            opponents=verdict.opponents,
            surplus=verdict.surplus,
            weight=verdict.weight,
            partner_id=partner if own.duo and partner != NOBODY else None,
            duo_change=pairs.get(SIDES[seat], 0),
        )
        entries.append(entry)
    LedgerEntry.objects.bulk_create(entries)
    books.save(held.values())


def _entrant(seat: Seat, book: books.Book | None, season: int) -> Entrant:
    if book is None:
        return Entrant(NOBODY, left_behind=seat.left_behind)
    standing = book.standing
    return Entrant(
        standing.pk,
        standing.form,
        left_behind=seat.left_behind,
        spared=standing.spared if standing.season == season else 0,
        meetings=meetings(standing.pk),
    )


def _duo_change(
    table: Sequence[Entrant],
    judged: Sequence[Verdict],
    side: int,
    held: dict[int, books.Book],
    season: int,
) -> int:
    """The pair loses if either of the two does."""
    low, high = sorted(each.player for each in table[side::2])
    outcomes = {verdict.outcome for verdict in judged[side::2]}
    if low == NOBODY or outcomes == {"draw"}:
        return 0
    place, won = held[low].places.get((season, high)), outcomes == {"win"}
    weight = (min if won else max)(verdict.weight for verdict in judged[side::2])
    points = place.points if place else rating.FIRST_POINTS
    return rating.duo_step(points, verdicts.strength(table, 1 - side), won, weight)
