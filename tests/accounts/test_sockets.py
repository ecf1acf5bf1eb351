from unittest.mock import AsyncMock, Mock

import pytest
from asgiref.sync import async_to_sync
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone

from accounts import sockets, tokens
from accounts.models import Player
from accounts.sockets import TRY_AGAIN, Authenticated

pytestmark = pytest.mark.django_db(transaction=True)

HERE = "localhost:8000"


def user_of(**headers):
    seen = []

    async def app(scope, receive, send):
        seen.append(scope["user"])

    pairs = [(name.encode(), value.encode()) for name, value in {"host": HERE, **headers}.items()]
    async_to_sync(Authenticated(app))({"headers": pairs}, None, None)
    return seen[0]


@pytest.fixture
def player():
    return Player.objects.create_guest()


@pytest.fixture
def cookie(client, player):
    client.force_login(player)
    return f"other=1; sessionid={client.session.session_key}"


def test_a_token_needs_no_origin(player):
    assert user_of(authorization=f"Bearer {tokens.issue(player)}") == player


def test_the_cookie_counts_from_our_own_pages_until_signing_out(client, player, cookie):
    assert user_of(cookie=cookie, origin=f"http://{HERE}") == player
    client.post("/sign-out")
    assert user_of(cookie=cookie, origin=f"http://{HERE}").is_anonymous


@pytest.mark.parametrize("origin", ["", "null", "http://localhost:8001", f"http://{HERE}.invalid"])
def test_the_cookie_counts_from_nowhere_else(cookie, origin):
    assert user_of(cookie=cookie, origin=origin).is_anonymous


@pytest.mark.parametrize(
    "end",
    [
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: Session.objects.update(session_data="forged"),
        lambda: Player.objects.update(password="another"),
        lambda: Player.objects.update(sign_outs=1),
        lambda: Player.objects.all().delete(),
    ],
)
def test_the_cookie_counts_no_longer_than_it_does_on_a_page(client, cookie, end):
    end()
    assert user_of(cookie=cookie, origin=f"http://{HERE}").is_anonymous
    assert client.get("/api/v1/me").status_code == 401


@pytest.mark.parametrize("key", ['"a\\000bcdefghij"', "", "é" * 32, "a" * 4000])
def test_a_cookie_that_is_no_key_is_a_visitors(key):
    assert user_of(cookie=f"sessionid={key}", origin=f"http://{HERE}").is_anonymous


def test_a_wrong_token_does_not_fall_back_on_the_cookie(cookie):
    assert user_of(authorization="Bearer x", cookie=cookie, origin=f"http://{HERE}").is_anonymous


def test_an_outage_asks_the_client_to_try_again(monkeypatch):
    monkeypatch.setattr(sockets, "_identify", Mock(side_effect=OperationalError))
    scope, send = {"headers": [(b"authorization", b"Bearer x")]}, AsyncMock()
    async_to_sync(Authenticated(None))(scope, AsyncMock(), send)
    send.assert_awaited_with({"type": "websocket.close", "code": TRY_AGAIN})
