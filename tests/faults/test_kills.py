"""`kill -9` of each part of a real server in mid-match, and a worker or a client that hangs."""

import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from operator import ge
from threading import Event

import httpx
import psutil
import pytest
import redis
from django.db import connection, transaction
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from chaikhana.rota import MOST_WAITING
from games.tables.consumers import BURST
from games.tables.models import LogEntry
from tests.faults.faults import paused
from tests.support.players import bots_move, play_until, seat
from tests.support.server import eventually
from tests.tournaments.events import announced
from tournaments.models import Event as Tournament

PARTS = ["web", "worker", "bots", "beat", "valkey", "postgres"]
CLOCK = 4
PING_TIMEOUT_S = 20

pytestmark = pytest.mark.usefixtures("server_db")


@contextmanager
def outage(server, part):
    """The part is dead throughout, since the supervisor that would restart it is paused."""
    victim = server.pid_of(part)
    server.process.send_signal(signal.SIGSTOP)
    try:
        os.kill(victim, signal.SIGKILL)
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)
    eventually(lambda: server.pid_of(part) != victim and server.is_healthy())


def somebody_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


def log_of(table):
    connection.close()
    return list(LogEntry.objects.filter(table_id=table).order_by("number"))


def play_by_calls(player, acknowledged, stop):
    while not stop.wait(0.01):
        with suppress(httpx.TransportError):
            answer = player.get()
            if answer.status_code == 200 and (view := answer.json())["turn"] == view["seat"]:
                move = bots_move(view)
                answer = player.move(move, view["seq"])
                if answer.status_code == 200:
                    acknowledged.append(move)
            assert answer.status_code in (200, 409, 503), answer.text


def play_by_socket(player, acknowledged, stop):
    while not stop.wait(0.05):
        with suppress(WebSocketException, OSError), player.socket() as line:
            while not stop.is_set():
                if line.view["turn"] != line.view["seat"]:
                    line.until(lambda message: True)
                elif line.move(move := bots_move(line.view)).get("ok"):
                    acknowledged.append(move)


def is_within(some, every):
    rest = iter(every)
    return all(each in rest for each in some)


def test_no_acknowledged_move_is_lost_and_the_match_goes_on(server):
    """A socket, a program and two bots play on while each part is killed in turn."""
    players = seat(server, people=2, bots=2, rules="erbil", bot_ms=30, pause_ms=100)
    acknowledged, stop = [[], []], Event()

    def turns():
        return [sum("discard" in move for move in moves) for moves in acknowledged]

    def until_both_have_moved_again():
        # Two turns, so that the bots have played in between.
        goals = [count + 2 for count in turns()]
        eventually(lambda: all(map(ge, turns(), goals)) or any(each.done() for each in playing))

    with ThreadPoolExecutor() as pool:
        playing = [
            pool.submit(way, player, moves, stop)
            for way, player, moves in zip(
                [play_by_socket, play_by_calls], players, acknowledged, strict=True
            )
        ]
        try:
            for part in PARTS:
                until_both_have_moved_again()
                with outage(server, part):
                    pass
            until_both_have_moved_again()
        finally:
            stop.set()
        for each in playing:
            each.result()

    entries = log_of(players[0].table)
    assert [entry.number for entry in entries] == list(range(len(entries)))
    for number, moves in enumerate(acknowledged):
        assert is_within(moves, [entry.text for entry in entries if entry.seat == number])
    scored = len(players[0].view()["sheet"])
    play_until(players, lambda view: len(view["sheet"]) > scored)
    assert "Traceback" not in server.log
    assert "Service Unavailable" not in server.log


@pytest.mark.parametrize("part", ["web", "postgres"])
def test_an_outage_longer_than_the_clock_costs_nobody_their_turn(server, part):
    players = seat(server, clock={"draw": CLOCK, "throw": CLOCK})
    before = players[0].view()
    with outage(server, part):
        time.sleep(CLOCK + 1)
    table = players[0].table
    eventually(lambda: any(entry.actor == "clock" for entry in log_of(table)))
    entries = log_of(table)
    timeout = next(entry for entry in entries if entry.actor == "clock")
    extension = entries[timeout.number - 1]
    # The clock does run out in the end, but only a whole turn after the server is back.
    assert (extension.text, timeout.seat) == ("extend", before["turn"])
    assert timeout.since_began - extension.since_began >= CLOCK * 1000


@pytest.mark.parametrize("part", ["worker", "beat", "valkey"])
def test_a_late_move_counts_while_no_sweep_can_run(server, part):
    players = seat(server, clock={"draw": CLOCK, "throw": CLOCK})
    mover = players[players[0].view()["turn"]]
    with outage(server, part):
        time.sleep(CLOCK + 1)
        view = mover.play_turn()
    assert view["turn"] != view["seat"]
    moves = [entry for entry in log_of(mover.table) if entry.seat == view["seat"]]
    assert moves[-1].actor == "player"
    assert "discard" in moves[-1].text


def test_sweeps_do_not_pile_up_while_the_worker_is_down(server):
    with redis.Redis.from_url(server.folder.redis_url) as valkey:
        with outage(server, "worker"):
            eventually(lambda: valkey.llen("celery") >= MOST_WAITING)
            time.sleep(1)
            assert valkey.llen("celery") == MOST_WAITING
        eventually(lambda: valkey.llen("celery") == 0)


def test_a_worker_that_hangs_in_a_transaction_loses_its_locks_and_holds_up_no_call(server):
    event, (player, *_) = announced(), seat(server, dealt=False)
    row = Tournament.objects.filter(pk=event.pk)
    # Its task is due at every beat, for as long as the event is neither begun nor put off.
    row.update(stage="live", paused=True, due_at=event.opens_at)
    with ExitStack() as hanging:
        with transaction.atomic():
            list(row.select_for_update())
            eventually(somebody_waits)
            hanging.enter_context(paused(psutil.Process(server.pid_of("chores"))))
        answer = player.http.post(f"events/{event.pk}/withdraw")
        assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
        with transaction.atomic():
            eventually(row.select_for_update(skip_locked=True).first)
            row.update(stage="cancelled", due_at=None)
    assert "Traceback" not in server.log


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(server):
    players = seat(server)
    mover = players[players[0].view()["turn"]]
    deaf = players[players.index(mover) - 1]
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.connect(("127.0.0.1", server.port))
    address = f"ws://127.0.0.1:{server.port}/ws/tables/{deaf.table}"
    options = {"additional_headers": deaf.headers, "ping_interval": None, "close_timeout": 0}
    # With a queue of one, the client reads no more until we do, and we never do.
    with connect(address, sock=narrow, max_queue=1, **options) as stuck, mover.socket() as line:
        line.until(lambda message: message.get("online", []).count(True) == 2)
        # Each refusal repeats the move, which fills the buffers soon.
        with suppress(ConnectionClosed):
            for _ in range(BURST):
                stuck.send(json.dumps({"seq": 0, "move": "x" * 4000}))
        assert line.move(bots_move(line.view))["ok"]
        began = time.monotonic()
        line.until(lambda message: message.get("online", []).count(True) == 1)
        # Or else it was only dropped for missing a ping.
        assert time.monotonic() - began < PING_TIMEOUT_S
    with deaf.socket() as again:
        assert again.view["counts"] == line.view["counts"]
