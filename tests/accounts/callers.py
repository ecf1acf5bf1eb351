"""Callers of the API, in process and on the running server."""

import json
import secrets
import time
from contextlib import contextmanager

from allauth.mfa.totp.internal.auth import TOTP, format_hotp_value, hotp_value
from rest_framework.test import APIClient
from websockets.sync.client import connect

from accounts import tokens
from accounts.models import Player
from tests.support.server import PATIENCE

PASSWORD = "tea with two sugars"
TOTP_SECRET = "TEAWITHTWOSUGARSTEAWITHTWOSUGARS"


def new_name():
    return f"player_{secrets.token_hex(6)}"


def new_players(count):
    return [Player.objects.create_user(new_name()) for _ in range(count)]


def with_two_factor(player):
    TOTP.activate(player, TOTP_SECRET)
    return player


def code_for(secret=TOTP_SECRET):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def staff(role):
    """Passes `acts_as`, with `force_login` or a token."""
    return with_two_factor(Player.objects.create_user(new_name(), roles=[role]))


def call(method, path, caller=None, **body):
    """As a visitor, a player, or the bearer of a token."""
    token = tokens.issue(caller) if isinstance(caller, Player) else caller
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    text = json.dumps(body) if body else ""
    return APIClient().generic(method, f"/api/v1/{path}", text, "application/json", headers=headers)


def refusal(answer):
    assert set(answer.json()) == {"code", "message"}
    return answer.status_code, answer.json()["code"]


@contextmanager
def lobby(server, player=None, **headers):
    """Yields a function that reads the lobby's socket until its news is `wanted`."""
    if player:
        headers["Authorization"] = f"Bearer {tokens.issue(player)}"
    address = f"{server.url.replace('http', 'ws', 1)}/ws/lobby"
    with connect(address, additional_headers=headers) as socket:

        def until(wanted=bool):
            heard = (json.loads(socket.recv(PATIENCE)) for _ in range(20))
            return next(filter(wanted, heard))

        yield until
