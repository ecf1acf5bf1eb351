"""The socket protocol, between a real client and a small application."""

import asyncio
import gc
import socket
import weakref

import pytest
import uvicorn
import uvloop
from uvicorn.server import ServerState
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from chaikhana.heads import BoundedHeads
from games.tables.wire import PushingProtocol, of


def talk(application, script):
    """Run `script(client, protocol)`, and return a weak reference to the closed parser."""

    async def accepting(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        await application(of(scope).push, receive, send)

    async def main():
        config = uvicorn.Config(accepting, log_config=None, ws_per_message_deflate=False)
        (ours, theirs), state = socket.socketpair(), ServerState()
        protocol = PushingProtocol(config, state, {})
        await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, ours)
        async with asyncio.timeout(60):
            async with connect("ws://localhost", sock=theirs) as client:
                await script(client, protocol)
            while state.tasks or state.connections:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return weakref.ref(protocol.conn)

    return uvloop.run(main())


async def echo(push, receive, send):
    while text := (await receive()).get("text"):
        push(text.encode())


async def is_echoed(client, protocol):
    await client.send("tea")
    assert await client.recv() == "tea"


@pytest.mark.parametrize("size", [1, 125, 126, 60_000])
def test_what_is_pushed_comes_whole_and_in_order_before_the_close(size):
    texts = ["a" * size, "چا", "a" * size]

    async def application(push, receive, send):
        for text in texts:
            push(text.encode())
        await send({"type": "websocket.close"})
        push(b"too late")

    async def script(client, protocol):
        assert [text async for text in client] == texts

    talk(application, script)


def test_reading_stops_while_messages_wait_and_starts_again():
    go_on = asyncio.Event()

    async def application(*given):
        await go_on.wait()
        await echo(*given)

    async def script(client, protocol):
        for text in "ab":
            await client.send(text)
        while protocol.transport.is_reading():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await client.send("c")
        go_on.set()
        assert [await client.recv() for _ in "abc"] == list("abc")

    talk(application, script)


def test_the_shortcut_gets_only_whole_ascii_text_and_overtakes_nothing():
    offered = []

    async def script(client, protocol):
        protocol.shortcut = lambda text: offered.append(text) or text == b"taken"
        for sent in (["in ", "parts"], "چا", "declined"):
            await client.send(sent)
            assert await client.recv() == "".join(sent)
        texts = (b"taken", b"waits", b"taken")
        client.transport.write(b"".join(Frame(Opcode.TEXT, t).serialize(mask=True) for t in texts))
        assert [await client.recv() for _ in "ab"] == ["waits", "taken"]

    talk(echo, script)
    assert offered == [b"declined", b"taken", b"waits"]


def test_only_a_silent_client_is_pinged():
    async def script(client, protocol):
        await is_echoed(client, protocol)
        for is_pinged in (False, True):
            protocol.stop_keepalive()
            protocol.send_keepalive_ping()
            assert (protocol.pong_timer is not None) == is_pinged
            assert (protocol.ping_timer is None) == is_pinged

    talk(echo, script)


async def breaks_the_protocol(client, protocol):
    client.transport.write(Frame(Opcode.CONT, b"of nothing").serialize(mask=True))
    await client.wait_closed()


@pytest.mark.parametrize("script", [is_echoed, breaks_the_protocol])
def test_a_closed_socket_is_freed_without_a_collection(script):
    gc.disable()
    try:
        assert talk(echo, script)() is None
    finally:
        gc.enable()


def test_the_upgraded_request_leaves_nothing_for_the_collector():
    async def application(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        await receive()

    async def main():
        config = uvicorn.Config(application, log_config=None, ws=PushingProtocol)
        (ours, theirs), made = socket.socketpair(), [BoundedHeads(config, ServerState(), {})]
        request = weakref.ref(made[0])
        await asyncio.get_running_loop().connect_accepted_socket(made.pop, ours)
        async with connect("ws://localhost", sock=theirs):
            return request()

    gc.disable()
    try:
        assert uvloop.run(main()) is None
    finally:
        gc.enable()
