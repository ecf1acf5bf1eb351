from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import (
    BaseAuthentication,
    SessionAuthentication,
    get_authorization_header,
)
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import standing, tokens
from accounts.models import Player


def signed_in(request: HttpRequest) -> Player:
    """The caller of a view that lets no visitor in."""
    assert isinstance(request.user, Player)
    return request.user


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, bytes] | None:
        token = tokens.from_header(get_authorization_header(request))
        if token is None:
            return None
        if player := tokens.owner(token):
            standing.admit_call(request._request, player)
            return player, token
        raise AuthenticationFailed(_("That token is not valid."), "bad_token")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CookieAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        if super().authenticate(request) is None:
            return None
        player = signed_in(request._request)
        standing.admit_call(request._request, player)
        return player, None


# drf-spectacular registers an extension through an unannotated `__init_subclass__`.
class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.CookieAuthentication"
