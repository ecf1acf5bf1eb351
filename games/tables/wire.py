"""Uvicorn's socket protocol, with ways to read and write that wake no task."""

from asyncio import BaseTransport
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

type Push = Callable[[bytes], None]

EXTENSION = "chaikhana.wire"

# The open ones. To count them on the class would turn off Python's caches of its attributes.
sockets: set["PushingProtocol"] = set()
# What this turn of the event loop has pushed, on all sockets.
_pushed: list[tuple["PushingProtocol", bytes]] = []


class PushingProtocol(WebSocketsSansIOProtocol):
    """ASGI's `send` waits on a full buffer, so one slow phone would hold up its whole table."""

    # With more than 30 attributes outside slots, each socket would have a hash table of its own.
    __slots__ = ("_has_spoken", "close_sent", "conn", "loop", "queue", "shortcut", "transport")

    # While the application waits for a message, this is offered it first, and says if it took it.
    shortcut: Callable[[bytes], bool] | None

    def connection_made(self, transport: BaseTransport) -> None:
        sockets.add(self)
        self.shortcut, self._has_spoken = None, False
        super().connection_made(transport)

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"protocol": self}
        await super().run_asgi()
        # A cycle, as are the parser and its errors: each would wait for a full collection.
        del self.scope["extensions"][EXTENSION]

    def connection_lost(self, exc: Exception | None) -> None:
        sockets.discard(self)
        super().connection_lost(exc)
        self.conn.parser.close()
        self.conn.parser_exc = self.conn.handshake_exc = None

    def shutdown(self) -> None:
        _flush()
        super().shutdown()

    def push(self, text: bytes) -> None:
        if not _pushed:
            self.loop.call_soon(_flush)
        _pushed.append((self, _head(len(text)) + text))

    async def send(self, message: Any) -> None:
        """A close must not overtake what was pushed before it."""
        _flush()
        await super().send(message)
        if message["type"] == "websocket.accept":
            # They are never read again, and are a tenth of a socket's memory.
            del self.request, self.response

    def pause_writing(self) -> None:
        """Drop a client that has stopped reading; it resyncs when it returns."""
        self.transport.abort()

    def handle_text(self, event: Frame) -> None:
        self._has_spoken, text = True, bytes(event.data)
        is_next = event.fin and not self.close_sent and self.queue.empty()
        # Other text has yet to be checked for being UTF-8.
        if not (is_next and self.shortcut and text.isascii() and self.shortcut(text)):
            super().handle_text(event)

    def send_receive_event_to_app(self) -> None:
        """Stop reading only when a second message waits: to stop costs two system calls."""
        self._has_spoken = True
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

    def send_keepalive_ping(self) -> None:
        """A client that has just spoken is alive."""
        if self._has_spoken:
            self._has_spoken = False
            self.schedule_ping()
        else:
            super().send_keepalive_ping()


@lru_cache(maxsize=1024)
def _head(size: int) -> bytes:
    """What comes before any text of this size."""
    return Frame(Opcode.TEXT, bytes(size)).serialize(mask=False)[:-size]


def _flush() -> None:
    """System calls cost less in a row than between other work, whose caches they spoil."""
    frames = _pushed.copy()
    _pushed.clear()
    for socket, frame in frames:
        if not (socket.close_sent or socket.transport.is_closing()):
            socket.transport.write(frame)


def of(scope: Mapping[str, Any]) -> PushingProtocol:
    protocol: PushingProtocol = scope["extensions"][EXTENSION]["protocol"]
    return protocol
