"""Who is at the other end of a socket, and how many they may have."""

from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.http import parse_cookie
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts import frames, limits, tokens
from accounts.api import OUTAGES
from accounts.doorman import NOT_SIGNED_IN, TOO_MANY, TRY_AGAIN, Doorman, Line, Pass
from accounts.models import Player, Token
from accounts.sessions import SessionStore
from accounts.together import Together

__all__ = ["NOT_SIGNED_IN", "TOO_MANY", "TRY_AGAIN", "Authenticated"]

# Written out, because moves wait while the ORM composes a query.
SESSIONS = """
    SELECT session_key, session_data FROM django_session
    WHERE session_key = ANY(%s::text[]) AND expire_date > %s
"""
PLAYERS = "SELECT * FROM accounts_player WHERE id = ANY(%s::bigint[])"

type Scope = dict[str, Any]
type Identities = dict[Credential, tuple[Player, Pass]]


class Credential(NamedTuple):
    digest: str = ""
    session_key: str = ""


class Authenticated:
    """ASGI middleware that sets `scope["user"]`, from a bearer token or the session cookie.

    A player who is barred counts as a visitor. The socket closes when its credentials lapse.
    """

    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app = app
        self.doorman = Doorman()
        self._identify = Together(_identify)
        self._visitors: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        line, credential = Line(send), _credential(dict(scope["headers"]))
        try:
            found = await self._identify(credential) if credential else None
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


def _credential(headers: dict[bytes, bytes]) -> Credential | None:
    token = tokens.from_header(headers.get(b"authorization", b""))
    if token is not None:
        return Credential(digest=tokens.digest(token))
    # Any site can open a socket here, and the browser would send our cookie with it.
    origin = headers.get(b"origin", b"").partition(b"://")[2]
    if not origin or origin.lower() != headers.get(b"host", b"").lower():
        return None
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    key = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME)).session_key
    return Credential(session_key=key) if key else None


def _identify(credentials: set[Credential]) -> Identities:
    digests = {each.digest for each in credentials} - {""}
    keys = {each.session_key for each in credentials} - {""}
    return (_by_token(digests) if digests else {}) | (_by_session(keys) if keys else {})


def _by_token(digests: set[str]) -> Identities:
    return {
        Credential(digest=token.digest): (token.player, Pass(token.player_id, token.digest))
        for token in Token.objects.filter(digest__in=digests).select_related("player")
    }


def _by_session(keys: set[str]) -> Identities:
    with connection.cursor() as cursor:
        cursor.execute(SESSIONS, [list(keys), timezone.now()])
        sessions = {key: SessionStore().decode(data) for key, data in cursor.fetchall()}
    owners = {key: int(held.get(auth.SESSION_KEY, 0)) for key, held in sessions.items()}
    players = {each.pk: each for each in Player.objects.raw(PLAYERS, [list(owners.values())])}
    found = {}
    for key, held in sessions.items():
        player, shown_hash = players.get(owners[key]), held.get(auth.HASH_SESSION_KEY, "")
        if player and constant_time_compare(shown_hash, player.get_session_auth_hash()):
            shown = Pass(player.pk, session_key=key, stamp=(player.password, player.sign_outs))
            found[Credential(session_key=key)] = player, shown
    return found
