"""The network between the players and nginx, which can lag and drop what it carries."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Network:
    def __init__(self, port):
        self.delay_s, self.url = 0, None
        self._port = port
        self._ends = set()

    @asynccontextmanager
    async def carrying(self):
        async with await asyncio.start_server(self._connect, "127.0.0.1", 0) as server:
            self.url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            try:
                yield self
            finally:
                self.drop()

    def drop(self):
        """Every connection breaks, and what is on its way is lost."""
        for end in list(self._ends):
            end.transport.abort()

    async def _connect(self, from_player, to_player):
        try:
            from_proxy, to_proxy = await asyncio.open_connection("127.0.0.1", self._port)
        except OSError:
            to_player.transport.abort()
        else:
            await asyncio.gather(
                self._pass(from_player, to_proxy), self._pass(from_proxy, to_player)
            )

    async def _pass(self, source, end):
        self._ends.add(end)
        try:
            with suppress(OSError):
                while data := await source.read(65536):
                    await asyncio.sleep(self.delay_s)
                    if end.is_closing():
                        break
                    end.write(data)
        finally:
            self._ends.remove(end)
            end.close()
