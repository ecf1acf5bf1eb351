"""The ready check that comes between a ranked pairing and its table."""

import uuid
from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from itertools import groupby

import msgspec
from django.db import connection, transaction
from django.utils import timezone

from matchmaking import queues
from matchmaking.models import Ticket
from matchmaking.modes import RANKED
from matchmaking.pairing import Seating

# Longer than a ticket's life, so that a program which polls at all is in time.
ANSWER_WITHIN = timedelta(seconds=15)

# A ticket that has changed since the wave read it is left out, and its check then falls apart.
PROPOSE = """
    UPDATE matchmaking_ticket SET party = free.party, seat = free.seat, answer_by = %(until)s
    FROM (
        SELECT player_id, asked.party, asked.seat
        FROM json_to_recordset(%(seats)s::json)
            AS asked(player bigint, partner bigint, party uuid, seat smallint)
        JOIN matchmaking_ticket AS held ON held.player_id = asked.player
        WHERE held.party IS NULL AND held.mode = %(mode)s
            AND held.partner_id IS NOT DISTINCT FROM asked.partner
        FOR UPDATE OF held SKIP LOCKED
    ) AS free
    WHERE matchmaking_ticket.player_id = free.player_id
"""


def propose(tables: Iterable[Seating], partners: dict[int | str, int]) -> None:
    seats = [
        {"player": player, "partner": partners.get(player), "party": party, "seat": seat}
        for seating in tables
        for party in [uuid.uuid4()]
        for seat, player in enumerate(seating)
    ]
    if seats:
        until, listed = timezone.now() + ANSWER_WITHIN, msgspec.json.encode(seats).decode()
        with connection.cursor() as cursor:
            cursor.execute(PROPOSE, {"until": until, "mode": RANKED.key, "seats": listed})


def answer(player: int) -> bool:
    """False if they are in no ready check."""
    return bool(queues.fresh().filter(player=player, party__isnull=False).update(ready=True))


@transaction.atomic(savepoint=False)
def answer_for(programs: Collection[int]) -> None:
    asked = queues.fresh().filter(player__in=programs, party__isnull=False, ready=False)
    queues.unlocked(asked).update(ready=True)


def settle(of: int | None = None) -> list[Seating]:
    """End the checks that have failed, and return those that all four have answered.

    With `of`, only that player's.
    """
    asked = Ticket.objects.exclude(party=None).order_by("answer_by", "party", "seat")
    if of:
        asked = asked.filter(party__in=Ticket.objects.filter(player=of).values("party"))
    rows, now = asked.values_list("party", "answer_by", "player", "ready"), timezone.now()
    whole: list[Seating] = []
    failed = []
    for (party, until), members in groupby(rows, lambda row: row[:2]):
        assert party
        assert until
        answers = {player: ready for _, _, player, ready in members}
        all_here = len(answers) == RANKED.rules.seats
        if all_here and all(answers.values()):
            whole.append([*answers])
        elif not all_here or until <= now:
            failed.append(party)
    if failed:
        _break_up(failed)
    return whole


@transaction.atomic
def _break_up(parties: Sequence[uuid.UUID]) -> None:
    """Whoever missed it leaves the queue. The others keep their places."""
    members = Ticket.objects.filter(party__in=parties)
    queues.unlocked(members.filter(ready=False, answer_by__lte=timezone.now())).delete()
    queues.unlocked(members).update(party=None, seat=None, answer_by=None, ready=False)
