"""Ranked matches and one event after another, played through nginx while the faults fall."""

import asyncio
import ssl
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import cycle

from django.db import Error, connection
from django.utils import timezone

from games.tables import log
from games.tables.models import Result, Seat, Unread
from games.tables.seating import start_table
from matchmaking.models import Unrated
from tests.faults import checks
from tests.faults.clients import Client, Diary
from tests.faults.faults import inflict
from tests.faults.network import Network
from tests.support.server import eventually
from tests.tournaments.events import announced, fill, many_players
from tournaments.models import Entry, Event, Member, Stage, Status

TEAMS = 4
# The clock is Turbo's, the shortest of any queue.
TERMS = {"rules": "quick", "options": {"rounds": 1}, "clock": {"draw": 10, "throw": 10}}
TERMS |= {"grace_seconds": 20, "max_sides": TEAMS}
SHORT_RANKED = {"options": {"rounds": 1}, "stakes": True}
FAULTS_AN_EVENT = 5
# For everything to end once the faults have.
ENDING_S = 600


def clients_of(players, diary):
    """Each pair of partners has a socket and a program that only calls."""
    return [Client(player, n % 4 in (0, 3), diary) for n, player in enumerate(players)]


@asynccontextmanager
async def connected(cluster, clients):
    tls = ssl.create_default_context(cafile=cluster.proxy.certificate)
    async with Network(cluster.proxy.port).carrying() as network, AsyncExitStack() as stack:
        for client in clients:
            await stack.enter_async_context(client.reach(network.url, tls))
        yield network


class Evening:
    def __init__(self, cluster, faults, *, ranked_tables, hurry=False, say=lambda line: None):
        """In a `hurry`, the ranked matches that outlast the faults and the event are left."""
        self.cluster, self.faults, self.hurry, self.say = cluster, faults, hurry, say
        self.diary, self.events = Diary(), []
        formats = cycle(["single", "double", "swiss"])
        self._coming = [announced(**TERMS, format=next(formats)) for _ in faults[::FAULTS_AN_EVENT]]
        sides = fill(self._coming[0], TEAMS)
        for event in self._coming[1:]:
            _enter(event, sides)
        entrants, ranked = (
            [each for side in sides for each in side],
            many_players(4 * ranked_tables),
        )
        self._players = [*entrants, *ranked]
        self._entrants, self._ranked = (clients_of(each, self.diary) for each in (entrants, ranked))
        # The queue's matches have seven rounds. This one is rated early, even in a short run.
        first = start_table(mode="ranked", rules="erbil", players=ranked[:4], **SHORT_RANKED)
        Unrated.objects.create(table=first)

    def play(self):
        """Returns what went wrong."""
        began = time.monotonic()
        problems = asyncio.run(self._play())
        self.took_s = time.monotonic() - began
        connection.close()
        tables = self._tables()
        with suppress(AssertionError):
            eventually(lambda: not (Unrated.objects.exists() or _uncounted().exists()))
        problems += checks.lost_moves(self.diary.acks)
        for check in (checks.lost_turns, checks.bad_records, checks.miscounted):
            problems += check(tables)
        for event in self.events:
            problems += checks.bad_bracket(event)
        problems += self.diary.surprises
        if "Traceback" in (said := self.cluster.log):
            problems.append(f"A node logged a bug: {said[said.index('Traceback') - 200 :][:6000]}")
        return problems

    def figures(self):
        tables = self._tables()
        ended = Result.objects.filter(table__in=tables, aborted=False)
        notes = Counter(
            e.text for each in log.read(dict.fromkeys(tables, 0)).values() for e in each
        )
        return {
            "seconds": round(self.took_s),
            "faults": dict(Counter(fault.kind for fault in self.faults)),
            "moves acknowledged": len(self.diary.acks),
            "matches": dict(Counter(ended.values_list("table__mode", flat=True))),
            "events": len(self.events),
            "clocks started afresh": notes["extend"],
            "reconnects": len(self.diary.reconnects_s),
            **self.diary.counts,
        }

    def _tables(self):
        return list(
            {*Seat.objects.filter(player__in=self._players).values_list("table", flat=True)}
        )

    async def _play(self):
        calm, finished = asyncio.Event(), asyncio.Event()
        try:
            async with (
                connected(self.cluster, self._entrants + self._ranked) as network,
                asyncio.timeout(None) as ending,
                asyncio.TaskGroup() as group,
            ):
                for client in self._entrants:
                    group.create_task(client.attend(finished, ranked=False))
                ranked = [group.create_task(c.attend(calm, ranked=True)) for c in self._ranked]
                organiser = group.create_task(self._organise(calm))
                await inflict(self.faults, self.cluster, network, self.say)
                calm.set()
                ending.reschedule(asyncio.get_running_loop().time() + ENDING_S)
                await organiser
                finished.set()
                if self.hurry:
                    for playing in ranked:
                        playing.cancel()
                    await asyncio.gather(*(client.leave() for client in self._ranked))
        except TimeoutError:
            return [f"Play had not ended {ENDING_S} s after the last fault."]
        return []

    async def _organise(self, calm):
        while self._coming and not calm.is_set():
            self.events.append(event := self._coming.pop(0))
            while not await asyncio.to_thread(_has_finished, event):  # noqa: ASYNC110
                await asyncio.sleep(1)


def _enter(event, sides):
    for side in sides:
        entry = Entry.objects.create(event=event, status=Status.IN)
        for player in side:
            Member.objects.create(
                event=event, entry=entry, party=entry.pk, player=player, accepted=True
            )
    Event.objects.filter(pk=event.pk).update(sides=len(sides))


def _has_finished(event):
    """It is started first, if it has not been."""
    row, now = Event.objects.filter(pk=event.pk), timezone.now()
    try:
        row.filter(starts_at__gt=now).update(closes_at=now, starts_at=now, due_at=now)
        return row.filter(stage=Stage.FINISHED).exists()
    except Error:
        return False
    finally:
        connection.close()


def _uncounted():
    return Unread.objects.filter(reader="stats")
