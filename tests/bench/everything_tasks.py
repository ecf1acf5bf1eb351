"""Every Celery task, with nothing to do and with work."""

from contextlib import contextmanager
from datetime import timedelta
from functools import cache, partial
from statistics import median_low

from django.utils import timezone

from accounts.models import Visit
from chaikhana.celery import app
from fairplay import services as fairplay
from games.chat.models import Message
from games.engine.record import write
from games.rooms import forms
from games.rooms import services as rooms
from games.rooms.models import Occupant, Room
from games.rules import find
from games.stats import counting
from games.tables import clocks, log, pulse, records, reviews
from games.tables.models import LogEntry, Pulse, Result, Review, Table, now_ms
from games.tables.replica import Replica
from games.tables.seating import start_table
from matchmaking.models import Wait
from moderation.models import Sample, Sanction
from social.models import Notice
from tests.bench import community
from tests.bench.timing import timed
from tests.games.stats.matches import close
from tests.matchmaking import matches
from tests.security.rows import undone
from tests.support.playouts import play_out, secret, sitting
from tests.tournaments import events
from tests.tournaments.events import many_players

TIMES, TIMES_WITH_WORK = 20, 3
LONG_AGO = timezone.now() - timedelta(days=365)
WORK = {}


def jobs(folder):
    app.loader.import_default_modules()
    settle()
    for name in sorted(name for name in app.tasks if not name.startswith("celery.")):
        task, (what, prepared) = app.tasks[name].run, WORK[name]
        idle = partial(task, []) if name.endswith(".think") else task
        yield f"{name}, idle", partial(_idle, idle)
        yield f"{name}, {what}", partial(_working, task, prepared)


def settle():
    """Finish what an earlier run, or the furnishing, left to the tasks."""
    _pulse()
    clocks.sweep()
    records.compact()
    while Review.objects.filter(done=False).exists():
        reviews.advance()
    while counting.catch_up() or fairplay.advance():
        pass


def _pulse():
    Pulse.objects.exclude(pk=pulse.NODE).delete()
    Pulse.objects.update_or_create(pk=pulse.NODE, defaults={"since_ms": 0, "until_ms": now_ms()})


def _idle(task):
    task()
    return timed(task, TIMES, _pulse)


def _working(task, prepared):
    runs = []
    for _ in range(TIMES_WITH_WORK):
        with prepared() as arguments:
            runs.append(timed(partial(task, *arguments), 1, _pulse))
    return {name: median_low(run[name] for run in runs) for name in ("p50_ms", "cpu_ms", "queries")}


def work(task, what):
    """Registers what gives a task its work, all of which is rolled back afterwards."""

    def register(prepare):
        @contextmanager
        def prepared():
            with undone():
                prepare()
                yield ()

        WORK[task] = what, prepared

    return register


@contextmanager
def _bots_tables(count):
    """Committed, since within a transaction a table would be folded afresh for every move."""
    given = {"mode": "ranked", "rules": "erbil", "players": ["expert"] * 4, "bot_ms": 0}
    ids = [start_table(**given, secret=secret(n), gather_ms=0).pk for n in range(count)]
    try:
        yield ids
    finally:
        community.remove(ids)


@contextmanager
def _undealt():
    with _bots_tables(100):
        yield ()


@contextmanager
def _dealt():
    with _bots_tables(1) as ids:
        _pulse()
        clocks.sweep()
        yield (ids,)


WORK["chaikhana.tasks.tick"] = "dealing at 100 tables", _undealt
WORK["games.tables.tasks.think"] = "a round between four experts", _dealt


@cache
def _seven_rounds():
    return play_out(sitting(), 0, wildness=0)


def _finished(*, compacted=True):
    table = start_table(
        mode="ranked", rules="erbil", players=many_players(4), secret=secret(0), stakes=True
    )
    at = Replica.load(table.pk).sitting
    for entry in _seven_rounds():
        at.apply(entry)
    if compacted:
        record = write(find, table.settings, secret(0), _seven_rounds())
        Table.objects.filter(pk=table.pk).update(record=log.pack(record))
    else:
        LogEntry.objects.bulk_create(
            LogEntry(
                table_id=table.pk,
                number=number,
                since_began=each.ms,
                seat=each.seat,
                actor=each.actor,
                text=each.text,
            )
            for number, each in enumerate(_seven_rounds())
        )
    return close(table, totals=at.match.standing.totals, winners=at.match.winners, sides=[0, 1] * 2)


@work("games.tables.tasks.review", "one slice of a match")
def _unreviewed():
    Review.objects.create(table=_finished())


@work("games.tables.tasks.compact", "a seven-round match")
def _logged():
    Result.objects.filter(table=_finished(compacted=False)).update(ended_at=LONG_AGO)


work("games.stats.tasks.count", "a seven-round match")(_finished)
work("fairplay.tasks.score", "one slice of a match")(_finished)
work("matchmaking.tasks.pair", "starting 25 tables")(lambda: matches.queued(100))
work("matchmaking.tasks.rate", "a match")(lambda: matches.ended(many_players(4)))


@work("tournaments.tasks.advance", "starting an event of 64 teams")
def _event_due():
    event = events.announced(max_sides=64)
    events.fill(event, 64)
    events.shift(event, timedelta(hours=1))


@work("games.rooms.tasks.tidy", "closing 100 rooms")
def _idle_rooms():
    codes = [rooms.open_room(host, forms.usual_terms(None)) for host in many_players(100)]
    Room.objects.filter(pk__in=codes).update(opened_at=LONG_AGO)
    Occupant.objects.filter(room__in=codes).update(seen_at=LONG_AGO)


@work("moderation.tasks.tend", "a sample, and ending 10 mutes")
def _mutes_due():
    Sample.objects.filter(at__gt=timezone.now() - timedelta(minutes=1)).delete()
    Sanction.objects.bulk_create(
        Sanction(player=player, kind="mute", reason="Rude", ends_at=LONG_AGO, due_at=LONG_AGO)
        for player in many_players(10)
    )


def _stale(model, **fields):
    """A thousand rows, each of its own player if it has one."""
    owners = [{"player": each} if hasattr(model, "player") else {} for each in many_players(1000)]
    model.objects.bulk_create(model(**fields, **owner) for owner in owners)


for task, model, fields in [
    ("matchmaking", Wait, {"mode": "ranked", "seconds": 1, "at": LONG_AGO}),
    ("social", Notice, {"kind": "social.accepted", "expires_at": LONG_AGO}),
    ("games.chat", Message, {"channel": "room:OLD", "text": "Hello", "at": LONG_AGO}),
    ("accounts", Visit, {"address": "198.18.0.1", "seen_at": LONG_AGO}),
]:
    work(f"{task}.tasks.tidy", "forgetting 1,000 rows")(partial(_stale, model, **fields))
