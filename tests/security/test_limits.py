"""The limits that hold for every request and every socket, and that others are still served."""

import asyncio
import json
import socket
from unittest.mock import Mock

import pytest
from django.test import Client
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts import frames, limits, tokens
from chaikhana import heads
from chaikhana.shares import Shares
from tests.accounts.callers import call, lobby, new_players, refusal
from tests.support.server import PATIENCE
from tests.support.site import browser_of


@pytest.mark.django_db
def test_pages_are_counted_by_player_and_for_visitors_by_address(
    monkeypatch, django_assert_num_queries
):
    for name in ("PLAYERS_PAGES", "OTHER_PAGES"):
        monkeypatch.setattr(limits, name, limits.Limit(rate=1e-9, burst=2))
    greedy, neighbour = map(browser_of, new_players(2))
    visitor = Client()
    for client in (greedy, visitor):
        assert [client.get("/join").status_code for _ in range(3)] == [200, 200, 429]
    with django_assert_num_queries(0):
        assert visitor.get("/leaderboard").status_code == 429
    assert neighbour.get("/join").status_code == 200
    assert greedy.get("/api/v1/me").status_code == 200
    assert Client(REMOTE_ADDR="127.0.0.2").get("/join").status_code == 200


@pytest.mark.django_db
def test_starting_and_quitting_tables_has_a_limit():
    (player,) = new_players(1)
    limits.NEW_TABLES.bucket(player.pk).left = 1
    table = call("POST", "queue", player, mode="quick", bots=True).json()["table"]
    assert call("POST", f"tables/{table}/quit", player).status_code == 204
    code = call("POST", "rooms", player, rules="quick", seats=4).json()["code"]
    assert refusal(call("POST", "queue", player, mode="quick", bots=True)) == (429, "throttled")
    assert refusal(call("POST", f"rooms/{code}/start", player, bots="regular"))[0] == 429
    assert browser_of(player).post("/play/quick", {"bots": "true"}).status_code == 429
    assert player.seats.count() == 1


def test_one_address_waits_for_its_own_threads_and_a_slow_reader_holds_none():
    async def scene():
        running, done, read = [], asyncio.Event(), asyncio.Event()

        async def view(scope, receive, send):
            running.append(scope["client"][0])
            await done.wait()
            await send({})

        shares = Shares(view, most=2)
        asked = [
            asyncio.create_task(shares({"client": [who]}, None, lambda message: read.wait()))
            for who in ["flood"] * 50 + ["other"]
        ]
        await asyncio.sleep(0)
        assert running == ["flood", "flood", "other"]
        done.set()
        for _ in asked:
            await asyncio.sleep(0)
        assert len(running) == len(asked)
        read.set()
        await asyncio.gather(*asked)

    asyncio.run(scene())


def test_a_socket_that_only_speaks_never_hands_a_frame_to_channels():
    async def scene():
        coming, heard = asyncio.Queue(), []
        for kind in ("connect", "receive", "receive", "disconnect"):
            coming.put_nowait({"type": f"websocket.{kind}"})

        async def consumer(scope, receive, send):
            heard.extend([(await receive())["type"], (await receive())["type"]])

        await frames.deaf(consumer)({}, coming.get, None)
        return heard

    assert asyncio.run(scene()) == ["websocket.connect", "websocket.disconnect"]


def test_a_head_that_never_ends_is_hung_up_on(monkeypatch):
    async def scene():
        closed = asyncio.Event()
        transport = Mock(close=closed.set, get_extra_info=lambda name: None)
        protocol = heads.BoundedHeads(Config(Mock(), log_config=None), ServerState(), {})
        protocol.connection_made(transport)
        protocol.data_received(b"GET / HTTP/1.1\r\nHost: a")
        await asyncio.wait_for(closed.wait(), PATIENCE)

    monkeypatch.setattr(heads, "PATIENCE_S", 0)
    asyncio.run(scene())


@pytest.mark.parametrize(
    ("size", "end", "status"),
    [(0.9, b"\r\n\r\n", b"200"), (1.1, b"\r\n\r\n", b"400"), (1.1, b"", b"400")],
)
def test_a_head_has_a_largest_size(server, size, end, status):
    padding = b"a" * int(size * heads.LARGEST_HEAD)
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall(b"GET /livez HTTP/1.1\r\nHost: localhost\r\nPadding: " + padding + end)
        assert line.recv(64).split()[1] == status


def test_a_flood_of_frames_closes_its_socket_and_no_other(server, server_db):
    flooder, neighbour = new_players(2)
    address = f"{server.url.replace('http', 'ws', 1)}/ws/lobby"
    bearer = {"Authorization": f"Bearer {tokens.issue(flooder)}"}

    def flood():
        with connect(address, additional_headers=bearer) as line:
            for _ in range(100):
                line.send("a" * 250 * limits.BYTES_A_FRAME)
            for _ in range(3):
                json.loads(line.recv(PATIENCE))

    with lobby(server, neighbour) as until:
        with pytest.raises(ConnectionClosed) as closed:
            flood()
        assert closed.value.rcvd.code == 4429
        assert until()["table"] is None
