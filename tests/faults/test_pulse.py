"""Whose outage holds the clocks, with time in the test's hands."""

import asyncio
import socket

import pytest
from django.db import OperationalError, connection

from accounts import tokens
from chaikhana.services import addresses
from chaikhana.services.problem import Problem
from games.tables import clocks, log, pulse, seating, services
from games.tables.models import Pulse, Seat
from tests.games.tables.world import World

pytestmark = pytest.mark.django_db

EXTEND, TIMEOUT = ("table", "extend"), ("clock", "timeout")


@pytest.fixture
def world(monkeypatch):
    return World(monkeypatch)


def test_a_silent_node_holds_the_clocks_until_its_players_have_gone_to_another(world):
    world.start()
    world.wait(14_000)
    Pulse.objects.create(id=2, since_ms=0, until_ms=world.now)
    world.wait(pulse.GONE_MS - 1)
    assert world.log() == []
    world.wait(1)
    assert (world.log(), world.view()["ms"]) == ([EXTEND], 15_000)
    world.wait(15_000)
    assert world.log() == [EXTEND, TIMEOUT]


def test_bots_play_on_while_a_node_is_silent_and_its_return_starts_the_clocks_afresh(world):
    world.start(people=0, position=None)
    world.pulse(node=2)
    bots = len(world.log())
    world.wait(3000)
    assert len(world.log()) > bots
    world.pulse(node=2)
    assert pulse.read() == (world.now, world.now, world.now)


def test_a_node_that_stops_in_good_order_is_not_waited_for(world):
    world.start()
    world.pulse(node=2)
    with connection.cursor() as cursor:
        cursor.execute(pulse.LEAVE, {"node": 2, "now": world.now})
    assert pulse.read() == (world.now, world.now, world.now)
    world.now += pulse.FORGET_MS
    pulse.tidy()
    assert [node.pk for node in Pulse.objects.all()] == [1]


def test_clocks_that_are_held_are_no_overload(world, monkeypatch):
    monkeypatch.setattr(clocks, "CROWD", 1)
    world.start()
    world.wait(14_000)
    Pulse.objects.create(id=2, since_ms=0, until_ms=world.now)
    world.wait(10_000)
    seating.check_open()


def test_the_bot_does_not_use_up_the_turns_of_somebody_who_cannot_come_back(world):
    world.start(people=1, stakes=True)
    world.wait(45_000)
    while world.view()["turn"] != 0:
        world.wait(600)
    Pulse.objects.create(id=2, since_ms=0, until_ms=world.now)
    world.wait(5000)
    assert (world.view()["turn"], world.view()["status"][0]) == (0, "away")


def test_the_wait_for_latecomers_starts_afresh(world):
    world.start(position=None, gather_ms=10_000)
    world.wait(30_000, web=False)
    world.pulse()
    world.wait(9999)
    assert world.view()["phase"] == "dealing"
    world.wait(1)
    assert world.view()["phase"] != "dealing"


def test_a_move_that_stalls_on_its_way_to_the_log_takes_no_time_from_the_next(world, monkeypatch):
    world.start()
    append = log.append

    def stalling(row):
        monkeypatch.setattr(log, "append", append)
        world.now += 20_000
        return append(row)

    monkeypatch.setattr(log, "append", stalling)
    world.move("draw")
    assert (world.log(), world.view()["ms"]) == ([("player", "draw"), EXTEND], 30_000)


def test_a_call_that_the_database_fails_is_an_outage(world, client, monkeypatch):
    def full(*_, **__):
        raise OperationalError("No space left on device")

    world.start()
    player = Seat.objects.get(table=world.table, number=0).player
    monkeypatch.setattr(services, "submit", full)
    pulse.interrupted.clear()
    answer = client.post(
        f"/api/v1/tables/{world.table}/moves",
        {"seq": 1, "move": "draw"},
        "application/json",
        headers={"Authorization": f"Bearer {tokens.issue(player)}"},
    )
    assert (answer.status_code, pulse.interrupted.is_set()) == (503, True)


def test_a_proxy_that_hangs_or_refuses_fails_its_check(settings, monkeypatch):
    monkeypatch.setattr(pulse, "GAP_MS", 50)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.PROXY_CHECK = silent.getsockname()
        with pytest.raises(TimeoutError):
            asyncio.run(pulse.check_proxy())
    with pytest.raises(ConnectionRefusedError):
        asyncio.run(pulse.check_proxy())


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" 127.0.0.1:81 ", ("127.0.0.1", 81)),
        ("http://[::1]/", ("::1", 80)),
        ("https://localhost", None),
        ("localhost:tea", None),
    ],
)
def test_the_proxy_is_named_by_its_plain_address(monkeypatch, typed, address):
    monkeypatch.setenv("CHAIKHANA_PROXY_CHECK", typed)
    if address:
        assert addresses.proxy_check() == address
    else:
        with pytest.raises(Problem, match="must look like"):
            addresses.check_environment()
