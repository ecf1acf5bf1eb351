"""Finished matches and histories for detection to read."""

import random
from datetime import timedelta

from django.utils import timezone

from fairplay import histories, services
from fairplay.scoring.marks import Line, Mark
from games.engine.record import write
from games.rules import find
from games.tables import log
from games.tables.models import Table
from games.tables.replica import Replica
from games.tables.seating import start_table
from tests.bench import cheats_corpus as corpus
from tests.bench.cheats_players import Feeding, Style, melding_gifts
from tests.games.stats.matches import close, finished
from tests.support.playouts import secret

UNHURRIED = [900, 1500, 2500, 4000, 9000] * 4


def feeder(chance):
    return Feeding(Style, melding_gifts, 1, chance)


def log_of(sitting, styles, seed):
    chance = random.Random(seed)
    timers = [corpus.person(chance) for _ in styles]
    return corpus.play(sitting, [style(chance) for style in styles], timers)


def played(players, first=Style, seed=0, rounds=1, stakes=True):
    """A finished match of tile KonKan, in which all but the first seat play as the regular bot."""
    how = {"options": {"rounds": rounds}, "stakes": stakes, "secret": secret(seed)}
    table = start_table(mode="tournament", rules="quick", players=players, **how)
    entries = log_of(Replica.load(table.id).sitting, [first, Style, Style, Style], seed)
    record = write(find, table.settings, secret(seed), entries)
    Table.objects.filter(pk=table.pk).update(record=log.pack(record))
    return close(table, totals=record.totals, winners=record.winners, sides=[0, 1, 0, 1])


def catch_up():
    while services.advance():
        pass


def mark(won=True, **more):
    return Mark(**{"throws": 60, "times": UNHURRIED, "won": won, "lost": not won} | more)


def line(won=True, against=(2, 4), partner=3, table="", **more):
    return Line(table, mark(won, **more), partner, against[0], list(against))


def remember(four, marks):
    """Give the first of the four these matches, a day ago."""
    ids, then = [player.pk for player in four], timezone.now() - timedelta(days=1)
    for each in marks:
        table = finished(four, mode="tournament")
        histories.add(ids[0], Line(table.id, each, ids[2], ids[1], ids[1::2]), then)
