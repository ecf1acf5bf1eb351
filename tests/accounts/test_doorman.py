"""The socket middleware by itself, with more sockets than a real server could open in a test."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import AsyncMock

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import OperationalError

from accounts import doorman, limits, pokes, tokens
from accounts.models import Player, Token
from accounts.sockets import NOT_SIGNED_IN, TOO_MANY, Authenticated
from tests.support.server import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)


async def idle(scope, receive, send):
    await send({"type": "websocket.accept"})
    await receive()


@asynccontextmanager
async def socket(door, token=None, address="127.0.0.1"):
    """Yields a future for the code that it is closed with."""
    answered, closed = asyncio.Event(), asyncio.get_running_loop().create_future()

    async def send(message):
        answered.set()
        if "code" in message:
            closed.set_result(message["code"])

    headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
    scope = {"headers": headers, "client": (address, 1)}
    task = asyncio.create_task(door(scope, lambda: asyncio.shield(closed), send))
    await answered.wait()
    try:
        yield closed
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture
def batches(monkeypatch):
    """The size of each batch that has been checked."""
    sizes, withdrawn = [], doorman.withdrawn

    def counted(passes):
        codes = withdrawn(passes)
        sizes.append(len(passes))
        return codes

    monkeypatch.setattr(doorman, "withdrawn", counted)
    return sizes


def test_a_poke_to_everyone_is_a_few_batches_and_closes_only_the_right_ones(batches):
    count = 2 * doorman.PLAYERS_A_BATCH + 1
    players = Player.objects.bulk_create(Player(name=n, key=n) for n in map(str, range(count)))
    Token.objects.bulk_create(Token(digest=each.name, player=each) for each in players)

    async def run():
        door, lines = doorman.Doorman(), [doorman.Line(sync_to_async(id)) for _ in players]
        async with AsyncExitStack() as stack:
            for line, player in zip(lines, players, strict=True):
                stack.enter_context(door.watching(line, doorman.Pass(player.pk, player.name)))
            await until(lambda: sum(batches) == count)
            await Token.objects.filter(digest="7").adelete()
            pokes._tell(list(pokes._listeners))
            await until(lambda: sum(batches) == 2 * count and lines[7].closed)
            assert sum(line.closed for line in lines) == 1
        assert not pokes._listeners

    async_to_sync(run)()
    assert batches == [doorman.PLAYERS_A_BATCH, doorman.PLAYERS_A_BATCH, 1] * 2


def test_a_poke_waits_for_no_newcomers(batches):
    """Nobody's pass is good, so each batch closes its own lines."""
    closed = []

    def line_of(number):
        return doorman.Line(AsyncMock(side_effect=lambda _: closed.append(number)))

    async def run():
        door = doorman.Doorman()
        async with AsyncExitStack() as stack:
            for number in range(2 * doorman.PLAYERS_A_BATCH):
                stack.enter_context(door.watching(line_of(number), doorman.Pass(number, "x")))
                if number == 0:
                    pokes._tell(list(pokes._listeners))
                    await asyncio.sleep(0)
            await until(lambda: closed)

    async_to_sync(run)()
    assert closed[0] == 0


def test_a_lost_poke_is_caught_by_the_round_even_across_an_outage(batches, monkeypatch):
    assert doorman.ROUND_S <= 30
    token, faults = tokens.issue(Player.objects.create_guest()), [OperationalError]
    withdrawn = doorman.withdrawn

    def faulty(passes):
        if faults:
            raise faults.pop()
        return withdrawn(passes)

    async def run():
        async with socket(Authenticated(idle), token) as closed:
            await until(lambda: batches)
            await Token.objects.all().adelete()
            monkeypatch.setattr(doorman, "withdrawn", faulty)
            monkeypatch.setattr(doorman, "AFTER_FAULT_S", 0)
            monkeypatch.setattr(doorman, "ROUND_S", 0.2)
            assert await asyncio.wait_for(closed, PATIENCE) == NOT_SIGNED_IN

    async_to_sync(run)()
    assert not faults


def test_sockets_are_limited_for_each_player_and_each_visitors_address(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 0)
    monkeypatch.setattr(limits, "MOST_SOCKETS_A_PLAYER", 2)
    monkeypatch.setattr(limits, "MOST_VISITORS_SOCKETS", 2)
    players = [Player.objects.create_guest() for _ in range(2)]
    noisy, quiet = map(tokens.issue, players)

    async def codes(door, *callers):
        async with AsyncExitStack() as stack:
            opened = [await stack.enter_async_context(socket(door, *each)) for each in callers]
            return [each.result() if each.done() else None for each in opened]

    async def run():
        door, visitor, elsewhere = Authenticated(idle), (None,), (None, "127.0.0.2")
        assert await codes(door, *[(noisy,)] * 3, (quiet,)) == [TOO_MANY, None, None, None]
        held = await codes(door, *[visitor] * 3, elsewhere, (quiet,))
        assert held == [None, None, TOO_MANY, None, None]
        assert await codes(door, visitor) == [None]

        limits.PLAYERS_SOCKETS.bucket(players[0].pk).left = 0
        limits.VISITORS_SOCKETS.bucket("127.0.0.1").left = 0
        opened = await codes(door, (noisy,), visitor, elsewhere, (quiet,))
        assert opened == [TOO_MANY, TOO_MANY, None, None]

    async_to_sync(run)()
