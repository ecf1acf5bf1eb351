"""What holds for the frames that come in on every socket."""

from collections.abc import Awaitable, Callable
from typing import Any

from accounts import limits
from accounts.doorman import TOO_MANY, Line

type Receive = Callable[[], Awaitable[Any]]
type Application = Callable[..., Awaitable[None]]

FRAME = "websocket.receive"


def metered(receive: Receive, line: Line, caller: int | str) -> Receive:
    """A flood closes the socket, and its consumer hears only that it has closed."""
    bucket = limits.FRAMES.bucket(caller)

    async def take() -> Any:
        message = await receive()
        if message["type"] == FRAME:
            size = len(message.get("text") or message.get("bytes") or "")
            if not bucket.take(1 + size // limits.BYTES_A_FRAME):
                await line.close(TOO_MANY)
                return {"type": "websocket.disconnect", "code": TOO_MANY}
        return message

    return take


def deaf(application: Application) -> Any:
    """For a socket that only speaks. Channels would take each frame to its one database thread."""

    async def serve(scope: Any, receive: Receive, send: Any) -> None:
        async def take() -> Any:
            while (message := await receive())["type"] == FRAME:
                pass
            return message

        await application(scope, take, send)

    return serve
