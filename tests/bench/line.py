"""A slow line to a server on loopback, which counts what it carries."""

import asyncio
import threading
from contextlib import suppress

PACKET = 1460


class SlowLine:
    """Use it in a `with`. Its connections share the bandwidth, and each opens with a round trip."""

    def __init__(self, port, bits_a_second, round_trip_s):
        self.port, self.bits_a_second, self.round_trip_s = port, bits_a_second, round_trip_s
        self._carried = {"down": 0, "up": 0}
        self._busy_until = {"down": 0.0, "up": 0.0}
        self._is_cut, self._ends = False, set()

    @property
    def received(self):
        return self._carried["down"]

    @property
    def sent(self):
        return self._carried["up"]

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(ready)], daemon=True)
        self._thread.start()
        ready.wait()
        return self

    def __exit__(self, *_):
        self.cut()
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join()

    def cut(self):
        """Break every connection, and each new one until `mend`."""
        self._is_cut = True
        for end in list(self._ends):
            self._loop.call_soon_threadsafe(end.transport.abort)

    def mend(self):
        self._is_cut = False

    async def _serve(self, ready):
        self._loop, self._done = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        ready.set()
        await self._done.wait()
        listener.close()

    async def _connect(self, from_phone, to_phone):
        if self._is_cut:
            to_phone.transport.abort()
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        self._ends |= {to_phone, to_server}
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(self.round_trip_s)
            await asyncio.gather(
                self._carry(from_phone, to_server, "up"), self._carry(from_server, to_phone, "down")
            )
        self._ends -= {to_phone, to_server}

    async def _carry(self, source, sink, way):
        def deliver(packet):
            if not sink.is_closing():
                sink.write(packet)

        arrival = self._loop.time()
        with suppress(OSError):
            while packet := await source.read(PACKET):
                self._carried[way] += len(packet)
                start = max(self._loop.time(), self._busy_until[way])
                self._busy_until[way] = start + 8 * len(packet) / self.bits_a_second
                arrival = max(arrival + 1e-6, self._busy_until[way] + self.round_trip_s / 2)
                self._loop.call_at(arrival, deliver, packet)
        self._loop.call_at(arrival + 1e-6, sink.close)
