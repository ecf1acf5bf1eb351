"""`kill -9` of each part of a real server, in mid-match."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from operator import ge
from threading import Event

import httpx
import pytest
import redis
from django.db import connection
from websockets.exceptions import WebSocketException

from chaikhana.beat import MOST_WAITING
from games.tables.models import LogEntry
from tests.support.players import bots_move, play_until, seat
from tests.support.server import eventually

PARTS = ["web", "worker", "bots", "beat", "valkey", "postgres"]
CLOCK = 4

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
        with suppress(WebSocketException, OSError), player.socket() as socket:
            while not stop.is_set():
                if socket.view["turn"] != socket.view["seat"]:
                    socket.until(lambda message: True)
                elif socket.move(move := bots_move(socket.view)).get("ok"):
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
