"""Reads a request's body on the event loop, before one of Django's few threads is given to it."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any

type Receive = Callable[[], Awaitable[Any]]
type Send = Callable[[Any], Awaitable[None]]
type Application = Callable[[Any, Receive, Send], Awaitable[None]]

FRAMING = (b"content-length", b"transfer-encoding")


class WholeBodies:
    """It also gives a chunked body its length, without which WSGI would read it as empty."""

    def __init__(
        self, application: Application, most_bytes: Callable[[str], int], seconds: float = 15
    ) -> None:
        self._application = application
        self._most_bytes = most_bytes
        self._seconds = seconds

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        headers, most_bytes = scope["headers"], self._most_bytes(scope["path"])
        declared = next((int(value) for name, value in headers if name == b"content-length"), 0)
        body, more = b"", True
        try:
            async with asyncio.timeout(self._seconds):
                while more and max(declared, len(body)) <= most_bytes:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body, more = body + message["body"], message["more_body"]
        except TimeoutError:
            return await _refuse(send, 408, "too_slow", "The request's body did not arrive.")
        if max(declared, len(body)) > most_bytes:
            limit = f"A request's body may have {most_bytes} bytes."
            return await _refuse(send, 413, "too_large", limit)

        async def whole() -> Any:
            return {"type": "http.request", "body": body, "more_body": False}

        unframed = [header for header in headers if header[0] not in FRAMING]
        framed = scope | {"headers": [*unframed, (b"content-length", b"%d" % len(body))]}
        return await self._application(framed, whole, send)


async def _refuse(send: Send, status: int, code: str, message: str) -> None:
    body = json.dumps({"code": code, "message": message}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
