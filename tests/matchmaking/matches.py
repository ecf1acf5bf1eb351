"""Tickets, matches and races, without waiting or playing."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

from django.db import connection, transaction
from django.db.models import F

from games.tables.models import Result, Seat, Table
from matchmaking import ledger, queues, waves
from matchmaking.models import Ticket
from matchmaking.modes import RANKED
from tests.accounts.callers import new_players


def queued(count, mode=RANKED):
    players = new_players(count)
    for player in players:
        queues.join(player, mode)
    return players


def time_passes(seconds, polling=None):
    """Everyone polls meanwhile, unless `polling` names those who do."""
    passed = timedelta(seconds=seconds)
    Ticket.objects.update(joined_at=F("joined_at") - passed)
    if polling is not None:
        Ticket.objects.exclude(player__in=polling).update(lapses_at=F("lapses_at") - passed)


def end(table, winners=(0,), left=(), **more):
    Seat.objects.filter(table=table).update(live=False)
    Table.objects.filter(pk=table.pk).update(live=False)
    totals = [613 if side in winners else 340 for side in (0, 1)]
    result = {"totals": totals, "sides": [0, 1] * 2} | more
    Result.objects.create(table=table, winners=winners, left=left, **result)
    return table


@transaction.atomic
def ended(players, mode=RANKED, **result):
    return end(waves.start(mode, players), **result)


def rated(players, times=1, **result):
    tables = [ended(players, **result) for _ in range(times)]
    ledger.catch_up()
    return tables[-1]


def at_once(*jobs):
    """Each on its own thread and connection."""
    ready = Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            ready.wait()
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
