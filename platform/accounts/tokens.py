"""API tokens. They are random, so a fast hash is enough to keep a stolen database harmless."""

import hashlib
import secrets

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _

from accounts import access
from accounts.api import Problem
from accounts.models import HANDLE_DIGITS, LONGEST_TOKEN_NAME, Player, Token
from accounts.text import plain

TOKEN_BYTES = 32
PAGE = 50
# Written out, because composing it took the ORM a third of a whole call's time.
OWNER = """
    SELECT * FROM accounts_player
    WHERE id = (SELECT player_id FROM accounts_token WHERE digest = %s)
"""


def issue(player: Player, name: str = "") -> str:
    token = secrets.token_urlsafe(TOKEN_BYTES)
    # Normalising can lengthen a name that was short enough as it was typed.
    name = plain(name)[:LONGEST_TOKEN_NAME]
    Token.objects.create(digest=digest(token.encode()), player=player, name=name)
    return token


def listed(player: Player, page: int | str | None) -> Page[Token]:
    return Paginator(player.tokens.order_by("-issued_at", "pk"), PAGE).get_page(page)


def revoke(player: Player, handle: str) -> None:
    named = player.tokens.filter(digest__startswith=handle.lower())
    if len(handle) != HANDLE_DIGITS or not named.delete()[0]:
        raise Problem(404, "not_found", _("You have no such token."))
    access.recheck(player.pk)


def from_header(authorization: bytes) -> bytes | None:
    """The token in an Authorization header, or None if that is of another scheme."""
    scheme, _space, token = authorization.strip().partition(b" ")
    return token.strip() if scheme.lower() == b"bearer" else None


def owner(token: bytes) -> Player | None:
    return next(iter(Player.objects.raw(OWNER, [digest(token)])), None)


def digest(token: bytes) -> str:
    return hashlib.sha256(token).hexdigest()


def handle(token: str) -> str:
    return Token(digest=digest(token.encode())).handle
