import kombu.exceptions
import pytest
import redis
from django.db import OperationalError
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from accounts import tokens
from accounts.api import Problem
from accounts.models import Player, Token
from accounts.services import register
from tests.accounts.callers import PASSWORD, call, refusal

pytestmark = pytest.mark.django_db


def test_a_guest_who_registers_keeps_their_row_and_their_token():
    guest = call("POST", "guests")
    token, row = guest.json()["token"], Player.objects.get().pk
    assert guest.status_code == 201
    assert call("GET", "me", token).json()["guest"]

    answer = call("POST", "players", token, username=" ئاکۆ ", password=PASSWORD)
    assert (answer.status_code, answer.json()["name"]) == (201, "ئاکۆ")
    assert list(Player.objects.values_list("pk", "is_guest")) == [(row, False)]
    assert call("GET", "me", token).json()["name"] == "ئاکۆ"


def test_a_guest_registers_only_once_from_two_devices():
    guest = Player.objects.create_guest()
    register("Azad", PASSWORD, guest)
    with pytest.raises(Problem, match="already"):
        register("Zana", PASSWORD, guest)
    assert Player.objects.get().name == "Azad"


def test_a_look_alike_is_taken_and_leaves_a_guest_as_they_were():
    Player.objects.create_user("کوردی")
    guest = Player.objects.create_guest()
    for caller in (None, guest):
        answer = call("POST", "players", caller, username="كوردي", password=PASSWORD)
        assert refusal(answer) == (409, "name_taken")
    assert Player.objects.get(is_guest=True).name == guest.name


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("username", name) for name in ("Bot 2", " ", None, ["a"], "a\x00", "x" * 31)),
        *(("password", word) for word in ("short", "password", None, {})),
    ],
)
def test_a_bad_sign_up_names_its_field(field, value):
    answer = call("POST", "players", **{"username": "Azad", "password": PASSWORD, field: value})
    assert refusal(answer) == (400, "invalid")
    assert answer.json()["message"].startswith(f"{field}: ")
    assert not Player.objects.exists()


def test_signing_in_ignores_case_and_spaces_but_not_the_password():
    Player.objects.create_user("Kak Azad", PASSWORD)
    answer = call("POST", "tokens", "an old token", username=" kak  AZAD ", password=PASSWORD)
    assert answer.status_code == 201
    assert call("GET", "me", answer.json()["token"]).json()["name"] == "Kak Azad"
    for name in ("Kak Azad", "nobody", Player.objects.create_guest().name):
        answer = call("POST", "tokens", username=name, password=PASSWORD.upper())
        assert refusal(answer) == (401, "bad_credentials")


def test_a_token_is_stored_hashed_and_found_in_one_query(django_assert_num_queries):
    player = Player.objects.create_guest()
    token = tokens.issue(player)
    assert token not in str(list(Token.objects.values()))
    with django_assert_num_queries(1):
        assert tokens.owner(token.encode()) == player


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer \xff \x00", "Basic YTpi"])
def test_a_missing_or_wrong_token_is_a_401(client, header):
    answer = client.get("/api/v1/me", headers={"Authorization": header})
    assert (refusal(answer)[0], answer["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        *((body, (400, "malformed")) for body in (b"{", b"[]", b"null", b'{"a": NaN}')),
        (b'{"username": "\xff"}', (400, "malformed")),
        (b'{"username": "\\ud800"}', (400, "malformed")),
        (b'{"a": 1e999}', (400, "malformed")),
        (b'{"a":' + b"[" * 500 + b"]" * 500 + b"}", (400, "malformed")),
        (b'{"a":' + b"[" * 16_000, (400, "malformed")),
        (b'{"a": "' + b"x" * 20_000 + b'"}', (413, "too_large")),
        (b"", (400, "invalid")),
    ],
    ids=lambda value: str(value)[:24],
)
def test_an_unreadable_body_gets_a_clear_error(client, body, expected):
    assert refusal(client.post("/api/v1/players", body, "application/json")) == expected


def test_drfs_own_errors_have_the_same_shape(client):
    assert refusal(client.get("/api/v1/players")) == (405, "method_not_allowed")
    assert refusal(client.post("/api/v1/players", {"a": 1})) == (400, "malformed")


@pytest.mark.parametrize(
    "outage", [OperationalError, redis.ConnectionError, kombu.exceptions.OperationalError]
)
def test_an_outage_is_a_503(monkeypatch, outage):
    def fail(token):
        raise outage("/a/private/path")

    monkeypatch.setattr(tokens, "owner", fail)
    answer = call("GET", "me", "token")
    assert (refusal(answer), answer["Retry-After"]) == ((503, "unavailable"), "1")
    assert "private" not in answer.text


def test_the_schema_describes_every_call_without_a_warning():
    GENERATOR_STATS.reset()
    schema = SchemaGenerator().get_schema(public=True)
    validate_schema(schema)
    assert not GENERATOR_STATS
    calls = ("guests", "players", "tokens", "me", "queue", "leaderboard")
    assert {f"/api/v1/{name}" for name in calls} <= set(schema["paths"])
    assert schema["components"]["securitySchemes"]["token"]["scheme"] == "bearer"


@pytest.mark.django_db
def test_a_body_is_json_whatever_it_is_called(client):
    body = '{"username": "curl", "password": "a long password"}'
    answer = client.post("/api/v1/players", body, "application/x-www-form-urlencoded")
    assert answer.json()["name"] == "curl"
