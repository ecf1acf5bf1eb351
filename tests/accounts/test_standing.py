from datetime import timedelta

from django.contrib.auth import get_user
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts import tokens
from accounts.models import Player
from tests.accounts.callers import PASSWORD, call, refusal


def ban(player, days):
    Player.objects.filter(pk=player.pk).update(banned_until=timezone.now() + timedelta(days))


def test_a_ban_closes_pages_and_calls_until_it_lapses(azad, phone):
    token = tokens.issue(azad)
    ban(azad, 1)
    for page in (phone.get("/"), phone.post("/play/quick"), phone.get("/account/tokens")):
        assert page.url == reverse("sanctions")
    for answer in (call("GET", "me", token), phone.get("/api/v1/me")):
        assert refusal(answer) == (403, "banned")
    ban(azad, -1)
    assert (phone.get("/").status_code, call("GET", "me", token).status_code) == (200, 200)


def test_a_banned_player_can_see_why_take_their_data_and_leave(client, azad):
    ban(azad, 1)
    page = client.post("/sign-in", {"username": "Azad", "password": PASSWORD}, follow=True)
    assert (page.status_code, page.redirect_chain[-1][0]) == (200, reverse("sanctions"))
    for name in ("account", "export", "delete-account"):
        assert client.get(reverse(name)).status_code == 200
    token = call("POST", "tokens", username="Azad", password=PASSWORD).json()["token"]
    assert call("GET", "account", token).json()["banned"]
    client.post("/sign-out")
    assert get_user(client).is_anonymous


def test_a_banned_guest_cannot_sign_up_out_of_it(client, db):
    guest = Player.objects.create_guest()
    ban(guest, 1)
    client.force_login(guest)
    assert client.post("/sign-up").url == reverse("sanctions")
    answer = call("POST", "players", guest, username="Azad", password=PASSWORD)
    assert refusal(answer) == (403, "banned")


def test_a_forced_rename_comes_before_any_page(azad, phone):
    Player.objects.update(must_rename=True)
    Player.objects.create_user("Zana")
    page = phone.get("/rules").url
    assert page == "/account/name?next=/rules"
    for name, why in [("AZAD", "old one"), ("zana", "is taken"), ("Bot 1", "kept for bots")]:
        assertContains(phone.post(page, {"username": name}), why)
    assert phone.post(page, {"username": "ئازاد"}).url == "/rules"
    assert phone.get("/api/v1/me").json()["name"] == "ئازاد"
    phone.post(page, {"username": "Dilan"})
    assert get_user(phone).name == "ئازاد"


def test_a_forced_rename_comes_before_any_call(azad):
    assert refusal(call("POST", "account/name", azad, username="Dilan")) == (409, "named")
    Player.objects.update(must_rename=True)
    assert refusal(call("GET", "me", azad)) == (403, "must_rename")
    assert call("POST", "account/name", azad, username="Dilan").json()["must_rename"] is False
    assert call("GET", "me", azad).json()["name"] == "Dilan"
    assert call("POST", "tokens", username="dilan", password=PASSWORD).status_code == 201
