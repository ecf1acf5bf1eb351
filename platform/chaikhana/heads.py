"""Uvicorn's HTTP protocol, which by itself would read a request's head for ever."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LARGEST_HEAD = 32 * 1024
PATIENCE_S = 15


class BoundedHeads(HttpToolsProtocol):
    # The bytes that have come since the parser last finished a head or a piece of a body.
    _pending = 0
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait()

    def connection_lost(self, exc: Exception | None) -> None:
        self._advance()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._pending += len(data)
        super().data_received(data)
        if self._pending > LARGEST_HEAD and not self.transport.is_closing():
            self.send_400_response(f"A request's head may have {LARGEST_HEAD} bytes.")
        elif self._pending:
            self._wait()

    def on_headers_complete(self) -> None:
        # A head that came in one piece. Uvicorn answers an error here with a 400.
        if len(self.url) + sum(len(name + value) for name, value in self.headers) > LARGEST_HEAD:
            raise ValueError
        self._advance()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._advance()
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._advance()
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        # The parser points back here, and that cycle might wait for a full collection.
        del self.parser

    def _wait(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(PATIENCE_S, self.transport.close)

    def _advance(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._pending, self._deadline = 0, None
