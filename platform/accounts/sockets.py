"""Who is at the other end of a socket, and how many they may have."""

from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, parse_cookie

from accounts import frames, limits, tokens
from accounts.api import OUTAGES
from accounts.doorman import NOT_SIGNED_IN, TOO_MANY, TRY_AGAIN, Doorman, Line, Pass
from accounts.models import Player
from accounts.sessions import SessionStore

__all__ = ["NOT_SIGNED_IN", "TOO_MANY", "TRY_AGAIN", "Authenticated"]

type Scope = dict[str, Any]


class Authenticated:
    """ASGI middleware that sets `scope["user"]`, from a bearer token or the session cookie.

    A player who is barred counts as a visitor. The socket closes when its credentials lapse.
    """

    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app = app
        self.doorman = Doorman()
        self._visitors: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        line = Line(send)
        try:
            found = await database_sync_to_async(_identify)(dict(scope["headers"]))
        except OUTAGES:
            return await line.close(TRY_AGAIN)
        if found is None or found[0].is_barred:
            return await self._serve_visitor(scope | {"user": AnonymousUser()}, receive, line)
        return await self._serve_player(scope | {"user": found[0]}, receive, line, found[1])

    async def _serve_player(self, scope: Scope, receive: Any, line: Line, shown: Pass) -> None:
        if not limits.PLAYERS_SOCKETS.allows(shown.player_id):
            return await line.close(TOO_MANY)
        with self.doorman.watching(line, shown):
            # The oldest gives way: after a change of network it is dead, and the newest is wanted.
            for old in self.doorman.lines_of(shown.player_id)[: -limits.MOST_SOCKETS_A_PLAYER]:
                await old.close(TOO_MANY)
            return await self.app(scope, frames.metered(receive, line, shown.player_id), line.send)

    async def _serve_visitor(self, scope: Scope, receive: Any, line: Line) -> None:
        address = limits.address_of(scope)
        is_full = self._visitors[address] >= limits.MOST_VISITORS_SOCKETS
        if is_full or not limits.VISITORS_SOCKETS.allows(address):
            return await line.close(TOO_MANY)
        self._visitors[address] += 1
        try:
            return await self.app(scope, frames.metered(receive, line, address), line.send)
        finally:
            self._visitors[address] -= 1
            if not self._visitors[address]:
                del self._visitors[address]


def _identify(headers: dict[bytes, bytes]) -> tuple[Player, Pass] | None:
    token = tokens.from_header(headers.get(b"authorization", b""))
    if token is not None:
        owner = tokens.owner(token)
        return (owner, Pass(owner.pk, digest=tokens.digest(token))) if owner else None
    # Any site can open a socket here, and the browser would send our cookie with it.
    origin = headers.get(b"origin", b"").partition(b"://")[2]
    if not origin or origin.lower() != headers.get(b"host", b"").lower():
        return None
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request, key = HttpRequest(), cookies.get(settings.SESSION_COOKIE_NAME, "")
    request.session = SessionStore(key)
    user = auth.get_user(request)
    if not isinstance(user, Player):
        return None
    return user, Pass(user.pk, session_key=key, session_hash=user.get_session_auth_hash())
