"""Deciding the matches that are at their tables."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils import timezone

from games.engine.duplicate import summed
from games.tables.models import Result, Seat
from tournaments import attendance, bracket
from tournaments.models import ON, Event, How, Match, Status


def judge(event: Event) -> bool:
    """Returns whether anything changed."""
    on = event.matches.filter(ON, table__isnull=False).select_related("table")
    playing = list(on.defer("table__record", "table__settings"))
    tables = [table for match in playing for table in attendance.tables_of(match)]
    results, leavers = Result.objects.in_bulk(tables), defaultdict(list)
    # After the results, so that nobody who left a finished match is missed.
    for seat in Seat.objects.filter(table__in=tables, left_ms__isnull=False):
        leavers[seat.table_id].append(seat)
    cutoff, changed = attendance.cutoff(event), False
    for match in playing:
        own = attendance.tables_of(match)
        ended = [results[table] for table in own] if results.keys() >= set(own) else []
        gone = _gone(event, match, [seat for table in own for seat in leavers[table]])
        overdue = attendance.is_overdue(match, cutoff)
        if ended or gone or overdue:
            changed |= _decide(event, match, ended, gone, overdue)
    if changed:
        bracket.redraw(event)
    return changed


def forfeit(event: Event, match: Match, statuses: Mapping[int, Status]) -> None:
    """Put these seeds out. The next `redraw` gives the match to whoever is left."""
    match.dropped, match.called_at = list(statuses), None
    match.save(update_fields=["dropped", "called_at"])
    for seed, status in statuses.items():
        bracket.drop(event, event.entries.get(seed=seed), status)


def _gone(event: Event, match: Match, leavers: list[Seat]) -> dict[int, int]:
    """For each seed whose players have all left, when the last of them did."""
    times = defaultdict(list)
    for seat in leavers:
        times[match.seeds[attendance.side_of(match, seat)]].append(seat.left_ms or 0)
    return {seed: max(each) for seed, each in times.items() if len(each) == event.side_size}


def _decide(
    event: Event, match: Match, ended: list[Result], gone: dict[int, int], overdue: bool
) -> bool:
    came = {match.seeds[attendance.side_of(match, seat)] for seat in attendance.arrivals(match)}
    missing = set(match.seeds) - came
    aborted = any(result.aborted for result in ended)
    played_out = bool(ended) and not aborted
    absent = {seed for seed in missing if played_out or seed in gone or (overdue and not aborted)}
    if absent or (gone and not missing):
        # The match was over once a side had left, or had missed its time; who left later stays in.
        moments = [gone[seed] for seed in came & gone.keys()]
        if absent and match.called_at:
            moments.append(int(1000 * (match.called_at + event.grace).timestamp()))
        left = {seed for seed in came & gone.keys() if gone[seed] == min(moments)}
        statuses = dict.fromkeys(absent, Status.ABSENT) | dict.fromkeys(left, Status.LEFT)
        forfeit(event, match, statuses)
    elif played_out and ended[0].winners:
        _record(match, ended)
    elif ended:
        # Aborted by a moderator, or stuck in void rounds: it is played again.
        match.table, match.called_at, match.peek_at, match.sheet = None, None, None, []
        match.score = None
        match.save()
    else:
        if not missing:
            match.called_at = None
            match.save(update_fields=["called_at"])
        return False
    return True


def _record(match: Match, results: list[Result]) -> None:
    here, *there = results
    match.score = summed(here.totals, there[0].totals) if there else here.totals
    match.winner, match.how = match.seeds[here.winners[0]], How.PLAYED
    match.margin = abs(match.score[0] - match.score[1])
    match.called_at, match.peek_at = None, timezone.now()
    match.save()
