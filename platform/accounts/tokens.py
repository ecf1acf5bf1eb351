"""API tokens. They are random, so a fast hash is enough to keep a stolen database harmless."""

import hashlib
import secrets

from accounts.models import Player, Token

TOKEN_BYTES = 32
# Written out, because composing it took the ORM a third of a whole call's time.
OWNER = """
    SELECT * FROM accounts_player
    WHERE id = (SELECT player_id FROM accounts_token WHERE digest = %s)
"""


def issue(player: Player) -> str:
    token = secrets.token_urlsafe(TOKEN_BYTES)
    Token.objects.create(digest=_digest(token.encode()), player=player)
    return token


def from_header(authorization: bytes) -> bytes | None:
    """The token in an Authorization header, or None if that is of another scheme."""
    scheme, _, token = authorization.strip().partition(b" ")
    return token.strip() if scheme.lower() == b"bearer" else None


def owner(token: bytes) -> Player | None:
    return next(iter(Player.objects.raw(OWNER, [_digest(token)])), None)


def _digest(token: bytes) -> str:
    return hashlib.sha256(token).hexdigest()
