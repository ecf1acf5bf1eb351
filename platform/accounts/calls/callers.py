"""What these calls ask of their caller, and do for them."""

from typing import Any

from django.contrib.auth import update_session_auth_hash
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import Throttled
from rest_framework.request import Request

from accounts import credentials, limits
from accounts.adapter import WRONG_PASSWORD
from accounts.api import Problem, valid
from accounts.authentication import signed_in
from accounts.models import Player


def with_password(
    request: Request, shape: type[serializers.Serializer[Any]]
) -> tuple[Player, dict[str, Any]]:
    """The caller and their body, once its `password` is right: a stolen token is not enough."""
    player, given = signed_in(request), valid(shape(data=request.data))
    if player.is_guest:
        raise Problem(403, "guest", _("Sign up first."))
    if not limits.SIGN_INS.allows(limits.address(request)):
        raise Throttled(1 / limits.SIGN_INS.rate)
    if not player.check_password(given["password"]):
        raise Problem(403, "bad_password", str(WRONG_PASSWORD))
    return player, given


def welcome(player: Player) -> dict[str, Any]:
    return {"token": credentials.issue_token(player), "name": player.name}


def keep_session(request: Request, player: Player) -> None:
    """If the call came with the player's cookie, that outlives what has just ended the others."""
    if request.auth is None and request.user == player:
        update_session_auth_hash(request, player)
