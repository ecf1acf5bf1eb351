from types import SimpleNamespace

import pytest

from accounts import limits
from accounts.models import Player
from tests.accounts.callers import PASSWORD, call, new_players, refusal


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(limits, "monotonic", lambda: clock.now)
    return clock


def drain(take):
    return len(list(iter(take, False)))


def test_a_bucket_gives_its_burst_then_its_rate(clock):
    bucket = limits.Bucket(rate=10, burst=30)
    assert drain(bucket.take) == 30
    clock.now += 0.5
    assert drain(bucket.take) == 5
    clock.now += 3600
    assert drain(bucket.take) == 30


def test_a_limit_remembers_only_so_many_callers():
    assert all(map(limits.CALLS.allows, range(limits.MOST_REMEMBERED + 100)))
    assert limits.CALLS.bucket.cache_info().currsize == limits.MOST_REMEMBERED


def test_one_players_flood_does_not_slow_their_neighbour(db, clock):
    noisy, quiet = new_players(2)
    assert drain(limits.CALLS.bucket(noisy.pk).take) == 400
    answer = call("GET", "me", noisy)
    assert (refusal(answer), answer["Retry-After"]) == ((429, "throttled"), "1")
    assert call("GET", "me", quiet).status_code == 200
    clock.now += 1
    assert call("GET", "me", noisy).status_code == 200


@pytest.mark.parametrize(
    ("limit", "page", "path"),
    [
        (limits.NEW_GUESTS, "/play/quick", "guests"),
        (limits.SIGN_UPS, "/sign-up", "players"),
        (limits.SIGN_INS, "/sign-in", "tokens"),
    ],
)
def test_the_page_and_the_call_share_an_addresss_limit(db, client, limit, page, path):
    assert drain(limit.bucket("127.0.0.1").take) == 1000
    assert client.post(page, headers={"X-Forwarded-For": "127.0.0.3"}).status_code == 429
    assert refusal(call("POST", path, username="Azad", password=PASSWORD)) == (429, "throttled")
    assert not Player.objects.exists()
    assert client.post(page, REMOTE_ADDR="127.0.0.2").status_code in (200, 302)


def test_guessing_at_a_password_does_not_lock_its_owner_out(db, client):
    Player.objects.create_user("Azad", PASSWORD)
    limits.SIGN_INS.bucket("127.0.0.2").left = 1
    guess = {"username": "Azad", "password": "a guess"}
    tries = [client.post("/sign-in", guess, REMOTE_ADDR="127.0.0.2").status_code for _ in range(2)]
    assert tries == [200, 429]
    assert call("POST", "tokens", username="Azad", password=PASSWORD).status_code == 201


def test_an_ipv6_household_is_one_address_and_mapped_ipv4_is_not():
    def address(text):
        return limits.address(SimpleNamespace(META={"REMOTE_ADDR": text}))

    assert address("2001:db8::1") == address("2001:db8::2") != address("2001:db8:0:1::1")
    assert address("::ffff:127.0.0.2") == address("127.0.0.2") != address("::ffff:127.0.0.3")


def test_no_number_of_wrong_passwords_locks_out_even_a_neighbour(client, azad):
    for _ in range(30):
        assert client.post("/sign-in", {"username": "Azad", "password": "x"}).status_code == 200
    assert client.post("/sign-in", {"username": "Azad", "password": PASSWORD}).url == "/"


def test_guesses_by_a_stolen_session_or_token_count_as_sign_ins(phone, azad):
    drain(limits.SIGN_INS.bucket("127.0.0.1").take)
    for page in ("/account/unlock", "/account/password"):
        assert phone.post(page).status_code == 429
    answer = call("POST", "account/tokens", azad, name="mine", password=PASSWORD)
    assert refusal(answer) == (429, "throttled")


def test_the_page_and_the_call_share_the_limit_on_asking_for_mail(db, client, mailbox):
    assert drain(limits.MAIL_REQUESTS.bucket("127.0.0.1").take) == 200
    assert client.post("/reset", {"email": "a@example.test"}).status_code == 429
    assert refusal(call("POST", "reset-links", email="a@example.test")) == (429, "throttled")
