"""Adding each finished match to its players' stats, and taking a voided one out."""

import logging
from collections.abc import Sequence
from itertools import permutations

from django.db import connection, transaction
from django.db.models import F, Q

from games.engine.refusal import BadInput, Refusal
from games.stats import awards
from games.stats.feats import Feats, fold
from games.stats.models import PRIVATE_MODES, Line, Outcome, Partnership, Tally, Voided
from games.tables import log, results
from games.tables.models import Result, Seat, Table, Unread
from games.tables.replica import Replica

READER = "stats"
# Under a second's work, since ratings and brackets wait for the same worker.
MOST_AT_ONCE = 25
# Any number that no other advisory lock in the database uses.
STATS_LOCK = 0x7374617473

logger = logging.getLogger(__name__)


def catch_up() -> int:
    return results.read(READER, _count, most=MOST_AT_ONCE)


@transaction.atomic
def void(table_id: str) -> None:
    """Leave every figure as if the match had not been played, whether it is counted yet or not."""
    lock()
    Voided.objects.bulk_create([Voided(table_id=table_id)], ignore_conflicts=True)
    counted = Line.objects.filter(table=table_id, counts=True)
    if lines := list(counted):
        counted.update(counts=False)
        _sum_again(lines)
        awards.take_back([line.player_id for line in lines], table_id)
        _add_partners(lines, Result.objects.get(pk=table_id).sides, -1)


def is_pending(table_id: str) -> bool:
    return Unread.objects.filter(result=table_id, reader=READER).exists()


def lock() -> None:
    """Until the transaction ends, nothing else counts, voids or erases."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [STATS_LOCK])


def _count(result: Result) -> None:
    """A match that was called off, or that everyone left before the deal, leaves no trace."""
    if result.aborted:
        return
    replica = Replica.load(result.pk)
    table = replica.table
    feats = _feats(replica)
    if result.abandoned and replica.sitting.match.round is None:
        return
    lock()
    counts = table.mode not in PRIVATE_MODES and not Voided.objects.filter(table=table).exists()
    seats = list(Seat.objects.filter(table=table).order_by("number"))
    lines = Line.objects.bulk_create(
        _line(table, result, seats, seat, feats[seat.number], counts)
        for seat in seats
        if seat.player_id
    )
    if counts:
        for line in lines:
            tally = Tally.objects.filter(**_tally_of(line)).first() or Tally(**_tally_of(line))
            tally.add(line)
            tally.save()
            awards.give(line.player_id, result)
        _add_partners(lines, result.sides, 1)


def _feats(replica: Replica) -> list[Feats]:
    try:
        return fold(replica.sitting, log.read({replica.id: 0}).get(replica.id, ()))
    except (Refusal, BadInput):
        logger.exception("Table %s does not replay, so only its result is counted.", replica.id)
        return [Feats() for _ in replica.sitting.status]


def _line(
    table: Table, result: Result, seats: Sequence[Seat], seat: Seat, feats: Feats, counts: bool
) -> Line:
    side = result.sides[seat.number]
    return Line(
        player_id=seat.player_id or 0,
        table=table,
        seat=seat.number,
        mode=table.mode,
        rules=table.settings["rules"],
        against_bots=all(each.bot for each in seats if result.sides[each.number] != side),
        outcome=Outcome.of(result, seat.number),
        finishes=dict(feats.finishes),
        steals=feats.steals,
        openings=feats.openings,
        counts=counts,
    )


def _tally_of(line: Line) -> dict[str, object]:
    return {name: getattr(line, name) for name in ("player_id", "mode", "rules", "against_bots")}


def _sum_again(voided: Sequence[Line]) -> None:
    """A streak cannot be mended by subtraction. The lines are of one match, so a player has one."""
    tallies = {line.player_id: Tally(**_tally_of(line)) for line in voided}
    against_bots = [line.player_id for line in voided if line.against_bots]
    others = tallies.keys() - against_bots
    theirs = Q(mode=voided[0].mode, rules=voided[0].rules) & (
        Q(player__in=against_bots, against_bots=True) | Q(player__in=others, against_bots=False)
    )
    for line in Line.objects.filter(theirs, counts=True).order_by("id").iterator():
        tallies[line.player_id].add(line)
    Tally.objects.filter(theirs).delete()
    Tally.objects.bulk_create(tally for tally in tallies.values() if tally.played)


def _add_partners(lines: Sequence[Line], sides: Sequence[int], step: int) -> None:
    for line, other in permutations(lines, 2):
        if sides[line.seat] == sides[other.seat] and not line.against_bots:
            pair = {"player_id": line.player_id, "partner_id": other.player_id}
            # A win that one of the two walked out of was not won together.
            wins = step * (line.outcome == other.outcome == Outcome.WIN)
            known = Partnership.objects.filter(**pair)
            if not known.update(played=F("played") + step, wins=F("wins") + wins):
                Partnership.objects.create(played=step, wins=wins, **pair)
