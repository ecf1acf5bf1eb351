import asyncio
from functools import partial
from types import SimpleNamespace

from chaikhana import admission
from games.tables import pulse
from games.tables.wire import EXTENSION


def test_sockets_connect_by_turns_which_neither_the_open_nor_the_failed_keep(monkeypatch):
    monkeypatch.setattr(admission, "AT_ONCE", 1)
    served = []

    async def application(scope, receive, send):
        await receive()
        served.append(f"{scope['name']} begins")
        await asyncio.sleep(0)
        served.append(f"{scope['name']} ends")
        if scope["name"] == "failing":
            raise OSError
        await receive()
        await last_is_in.wait() if scope["name"] == "open" else last_is_in.set()

    async def connect(door, name):
        protocol = SimpleNamespace(disconnected=name == "gone")
        scope = {"name": name, "extensions": {EXTENSION: {"protocol": protocol}}}
        await door(scope, lambda: asyncio.sleep(0), None)

    async def main():
        door = admission.Admission(application)
        sockets = [connect(door, name) for name in ("open", "gone", "failing", "last")]
        async with asyncio.timeout(60):
            await asyncio.gather(*sockets, return_exceptions=True)
        assert door._turns._value == 1

    last_is_in = asyncio.Event()
    asyncio.run(main())
    names = ("open", "failing", "last")
    assert served == [f"{name} {step}" for name in names for step in ("begins", "ends")]


def test_a_long_wait_holds_the_clocks_and_is_recorded_now_and_then(monkeypatch):
    door, recorded, clock = admission.Admission(None), [], SimpleNamespace()
    monkeypatch.setattr(admission, "time", clock)
    for second in range(100, 110):
        clock.monotonic = partial(float, second)
        pulse.interrupted.clear()
        door._note_wait(came=100)
        recorded += [second] * pulse.interrupted.is_set()
    assert recorded == [102, 106]
