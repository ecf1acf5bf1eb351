"""Scoring finished matches, in slices so short that the bots, whose worker it shares, go on."""

import time

import msgspec
from django.db import transaction

from fairplay import devices, histories
from fairplay.models import Scoring
from fairplay.scoring.marks import Mark, lines_of
from fairplay.scoring.watching import watch_round
from games.tables import log, results
from games.tables.aside import or_set_aside
from games.tables.models import Result, Seat
from games.tables.replica import Replica
from games.tables.reviews import SLICE_S

READER = "fairplay"
READ_AT_ONCE = 20

# The scorings that this process has failed on.
_set_aside: set[int] = set()


def advance() -> bool:
    """Score some rounds of the match that has waited longest. False if there was nothing to do."""
    read = results.read(READER, _queue, most=READ_AT_ONCE)
    # Until a duplicate match's other table is done, this one's hands are still secret.
    due = Scoring.objects.exclude(table__twin__live=True).exclude(id__in=_set_aside).order_by("id")
    if (first := due.values_list("id", flat=True).first()) is None:
        return read == READ_AT_ONCE
    with transaction.atomic():
        scoring = Scoring.objects.filter(id=first).select_for_update(skip_locked=True).first()
        if scoring is None:
            return False
        with or_set_aside(first, _set_aside, f"Scoring table {scoring.table_id}"):
            _next_slice(scoring)
    return True


def _queue(result: Result) -> None:
    if not result.aborted and result.table.settings.get("stakes"):
        Scoring.objects.get_or_create(table_id=result.table_id)


def _next_slice(scoring: Scoring) -> None:
    until, sitting = time.monotonic() + SLICE_S, Replica.load(scoring.table_id).sitting
    entries, marks = log.whole(scoring.table_id), [Mark() for _ in sitting.status]
    if scoring.marks:
        marks = msgspec.msgpack.decode(scoring.marks, type=list[Mark])
    for entry in entries[: scoring.entries]:
        sitting.apply(entry)
    watch_round(sitting, entries, marks)
    while not sitting.over and time.monotonic() < until:
        watch_round(sitting, entries, marks)
    if sitting.over:
        _conclude(scoring.table_id, marks)
        scoring.delete()
    else:
        scoring.entries, scoring.marks = sitting.length, msgspec.msgpack.encode(marks)
        scoring.save()


def _conclude(table_id: str, marks: list[Mark]) -> None:
    result = Result.objects.select_related("table").defer("table__record").get(table=table_id)
    seats = Seat.objects.filter(table=table_id).order_by("number")
    players = list(seats.values_list("player", flat=True))
    lines = zip(players, lines_of(table_id, marks, result.sides, players), strict=True)
    people = {player: line for player, line in lines if player}
    for player, line in people.items():
        histories.add(player, line, result.ended_at)
    # In one order, since opening a case locks its player.
    for player in sorted(people):
        histories.judge(player)
        devices.judge(player, people[player], result.table)
