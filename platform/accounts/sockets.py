"""Who is at the other end of a socket."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, parse_cookie

from accounts import tokens
from accounts.api import OUTAGES
from accounts.models import Player

NOT_SIGNED_IN, TRY_AGAIN = 4401, 1013


class Authenticated:
    """ASGI middleware that sets `scope["user"]`, from a bearer token or the session cookie."""

    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app = app

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            user = await database_sync_to_async(_identify)(dict(scope["headers"]))
        except OUTAGES:
            await receive()
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": TRY_AGAIN})
        else:
            await self.app({**scope, "user": user}, receive, send)


def _identify(headers: dict[bytes, bytes]) -> Player | AnonymousUser:
    token = tokens.from_header(headers.get(b"authorization", b""))
    if token is not None:
        return tokens.owner(token) or AnonymousUser()
    # Any site can open a socket here, and the browser would send our cookie with it.
    origin = headers.get(b"origin", b"").partition(b"://")[2]
    if not origin or origin.lower() != headers.get(b"host", b"").lower():
        return AnonymousUser()
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request, sessions = HttpRequest(), import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    return auth.get_user(request)
