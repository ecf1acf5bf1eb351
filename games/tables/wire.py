"""Uvicorn's socket protocol, with a way to write that never waits for the reader."""

from collections.abc import Callable, Mapping
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

type Push = Callable[[bytes], None]

EXTENSION = "chaikhana.push"


class PushingProtocol(WebSocketsSansIOProtocol):
    """ASGI's `send` waits on a full buffer, so one slow phone would hold up its whole table."""

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"push": self.push}
        await super().run_asgi()

    def push(self, text: bytes) -> None:
        if not (self.close_sent or self.transport.is_closing()):
            self.conn.send_text(text)
            self.transport.write(b"".join(self.conn.data_to_send()))

    def pause_writing(self) -> None:
        """Drop a client that has stopped reading; it resyncs when it returns."""
        self.transport.abort()


def pusher(scope: Mapping[str, Any]) -> Push:
    push: Push = scope["extensions"][EXTENSION]["push"]
    return push
