from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, get_authorization_header
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import tokens
from accounts.models import Player


def signed_in(request: HttpRequest) -> Player:
    """The caller of a view that lets no visitor in."""
    assert isinstance(request.user, Player)
    return request.user


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        token = tokens.from_header(get_authorization_header(request))
        if token is None:
            return None
        if player := tokens.owner(token):
            return player, None
        raise AuthenticationFailed(_("That token is not valid."), "bad_token")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


# drf-spectacular registers an extension through an unannotated `__init_subclass__`.
class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
