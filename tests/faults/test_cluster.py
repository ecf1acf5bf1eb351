"""Several nodes behind nginx: the short fault run, a rolling restart, and the control."""

import asyncio
import os

import pytest
from django.db import connection

from games.tables import pulse
from games.tables.models import LogEntry
from games.tables.seating import start_table
from tests.faults import checks
from tests.faults import cluster as clusters
from tests.faults.clients import Diary
from tests.faults.evening import Evening, clients_of, connected
from tests.faults.faults import DECK, Fault, inflict, plan
from tests.faults.proxy import NGINX
from tests.support.server import PATIENCE, eventually
from tests.tournaments.events import many_players

SEED = 1
# How long nginx keeps away from a node that has refused it.
SHUNNED_S = 3


@pytest.fixture(scope="module")
def cluster(django_db_blocker):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    with django_db_blocker.unblock(), clusters.running() as running:
        yield running


class Game:
    """One table, with two sockets and two programs that only call."""

    def __init__(self, cluster):
        self.cluster, self.diary, players = cluster, Diary(), many_players(4)
        self.clients = clients_of(players, self.diary)
        # So long a match that it outlasts the faults, however fast its players move.
        length = {"options": {"rounds": 15}, "pause_ms": 5000}
        self.table = start_table(mode="quick", rules="erbil", players=players, **length).id

    def play(self, *faults, and_on=True):
        """Everybody moves before each fault, and if they play on, after the last."""
        asyncio.run(self._play(faults, and_on))
        connection.close()

    async def _play(self, faults, and_on):
        async with connected(self.cluster, self.clients) as network, asyncio.timeout(2 * PATIENCE):
            playing = asyncio.gather(*(client.play(self.table) for client in self.clients))
            for fault in faults:
                await self._everybody_moves()
                await inflict([fault], self.cluster, network, say=lambda line: None)
            if and_on:
                await self._everybody_moves()
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)

    async def _everybody_moves(self):
        acks, before = self.diary.acks, len(self.diary.acks)
        while len({ack.seat for ack in acks[before:]}) < len(self.clients):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


def unattended(seconds):
    clock = {"draw": seconds, "throw": seconds}
    return start_table(
        mode="quick", rules="quick", players=many_players(4), clock=clock, gather_ms=0
    )


def test_every_kind_of_fault_loses_nothing(cluster):
    faults = plan(SEED, len(DECK), rest_s=0.3, long_share=0, fills=cluster.has_volume)
    faults += [Fault("pause", "web", clusters.WEBS[0], 2 * pulse.GAP_MS / 1000)]
    # The evening's players may move before a sweep sees their clock. Here one runs throughout.
    thinking = LogEntry.objects.filter(table_id=unattended(seconds=3600).id)
    eventually(thinking.filter(text="deal").exists)
    evening = Evening(cluster, faults, ranked_tables=1, hurry=True)
    assert evening.play() == []
    figures = evening.figures()
    assert figures["matches"]["tournament"] >= 4
    assert figures["matches"]["ranked"] >= 1
    eventually(thinking.filter(text="extend").exists)
    if not cluster.has_volume:
        pytest.skip("all else held, but no disk was filled: mounting is not allowed here")


def test_clocks_run_again_afterwards_and_the_checker_sees_a_lost_turn(cluster):
    table = unattended(seconds=0.1)
    eventually(lambda: any(checks.lost_turns([table.id])))


@pytest.mark.slow
def test_a_rolling_restart_costs_only_a_reconnect(cluster):
    game = Game(cluster)
    first, second = clusters.WEBS
    game.play(
        Fault("restart", "node", first),
        Fault("wait", "node", second, SHUNNED_S),
        Fault("restart", "node", second),
    )
    diary = game.diary
    assert [*checks.lost_moves(diary.acks), *checks.lost_turns([game.table])] == []
    assert diary.surprises == []
    assert [kind for kind in diary.counts if kind.startswith("calls")] == []
    # Each of the two sockets was on one node, and then perhaps on the other.
    assert 2 <= len(diary.reconnects_s) <= 4


def test_the_checker_catches_moves_that_are_acknowledged_before_their_commit(cluster):
    """PostgreSQL is told to answer first and write later. It spoils the cluster, so it is last."""
    game = Game(cluster)
    with connection.cursor() as cursor:
        cursor.execute("ALTER SYSTEM SET synchronous_commit = off")
        cursor.execute("ALTER SYSTEM SET wal_writer_delay = '10s'")
        cursor.execute("SELECT pg_reload_conf()")

    def loses_a_move():
        game.play(Fault("kill", "postgres", "stores"), and_on=False)
        eventually(cluster.machines["web1"].is_healthy)
        return any(checks.lost_moves(game.diary.acks))

    # A kill that comes just after the late write loses nothing.
    assert any(loses_a_move() for _ in range(5))
