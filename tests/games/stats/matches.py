"""Finished matches for the stats to count."""

from games.engine.record import write
from games.rules import find
from games.stats import counting
from games.tables import log, results
from games.tables.models import Seat, Table
from games.tables.replica import Replica
from games.tables.seating import start_table
from tests.support.playouts import play_out, secret

BOTS = ["regular"] * 3


def finished(players, mode="quick", rules="quick", winners=(0,), **result):
    """With a result, but no moves."""
    table = start_table(mode=mode, rules=rules, players=players)
    sides = find(rules, len(players)).sides
    totals = [613 if side in winners else 340 for side in sorted(set(sides))]
    return close(table, totals=totals, sides=sides, winners=winners, **result)


def played(players, mode="turbo", rules="turbo", seed=0, **settings):
    """Move by move, as each player would if they were a bot."""
    table = start_table(mode=mode, rules=rules, players=players, secret=secret(seed), **settings)
    sitting = Replica.load(table.id).sitting
    record = write(find, table.settings, secret(seed), play_out(sitting, seed, wildness=0))
    Table.objects.filter(pk=table.pk).update(record=log.pack(record))
    sides = sitting.match.rules.sides
    return close(table, totals=record.totals, winners=record.winners, sides=sides)


def close(table, **result):
    Seat.objects.filter(table=table).update(live=False)
    Table.objects.filter(pk=table.pk).update(live=False)
    results.write(table=table, **result)
    return table


def counted(*players_and_mode, **result):
    table = finished(*players_and_mode, **result)
    counting.catch_up()
    return table
