"""Tickets, matches and races, without waiting or playing."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

from django.db import connection, transaction
from django.db.models import F

from games.tables import results
from games.tables.models import Seat, Table
from matchmaking import ledger, queues
from matchmaking.models import Ticket
from matchmaking.modes import RANKED
from social import friends
from tests.accounts.callers import new_players
from tests.support.tables import start_paired


def queued(count, mode=RANKED, ready=True):
    """With `ready`, they answer their first ready check the moment that it is asked."""
    players = new_players(count)
    for player in players:
        queues.join(player, mode)
    Ticket.objects.filter(player__in=players).update(ready=ready)
    return players


def friends_pair():
    one, other = new_players(2)
    friends.befriend(one, other)
    friends.befriend(other, one)
    return one, other


def queued_duo():
    one, other = friends_pair()
    queues.join(one, RANKED, other)
    queues.join(other, RANKED, one)
    Ticket.objects.filter(player__in=[one, other]).update(ready=True)
    return one, other


def time_passes(seconds, polling=None):
    """Everyone polls meanwhile, unless `polling` names those who do."""
    passed = timedelta(seconds=seconds)
    Ticket.objects.update(joined_at=F("joined_at") - passed, answer_by=F("answer_by") - passed)
    if polling is not None:
        Ticket.objects.exclude(player__in=polling).update(lapses_at=F("lapses_at") - passed)


def end(table, winners=(0,), left=(), **more):
    Seat.objects.filter(table=table).update(live=False)
    Table.objects.filter(pk=table.pk).update(live=False)
    totals = [613 if side in winners else 340 for side in (0, 1)]
    result = {"totals": totals, "sides": [0, 1] * 2} | more
    results.write(table=table, winners=winners, left=left, **result)
    return table


@transaction.atomic
def ended(players, mode=RANKED, duos=(), **result):
    return end(start_paired(mode, players, duos), **result)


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
