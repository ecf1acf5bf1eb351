import re
from itertools import product

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.base_user import AbstractBaseUser
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from accounts import urls
from accounts.models import Player
from tests.accounts.callers import PASSWORD, call

pytestmark = pytest.mark.django_db

FORM = {"username": "Azad", "password1": PASSWORD, "password2": PASSWORD}


def test_a_guest_signs_up_in_place_and_goes_on_to_where_they_were_going(client):
    guest = Player.objects.create_guest()
    client.force_login(guest)
    assertContains(client.get("/sign-up?next=/play/ranked"), "/sign-in?next=/play/ranked")
    assert client.post("/sign-up", FORM | {"next": "/play/ranked"}).url == "/play/ranked"
    player = get_user(client)
    assert (player.pk, player.name, player.is_guest) == (guest.pk, "Azad", False)
    assert client.get("/sign-up").url == "/"


def test_sign_up_never_leads_to_another_site(client):
    assert client.post("/sign-up", FORM | {"next": "//elsewhere.invalid/"}).url == "/"


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ({"username": "zana"}, "is taken"),
        ({"username": "Bot 2"}, "kept for bots"),
        ({"username": '"><script>'}, "Use only letters"),
        ({"password1": "short", "password2": "short"}, "too short"),
        ({"password2": "tea with no sugar"}, "didn’t match"),
    ],
)
def test_a_refused_sign_up_says_why(client, wrong, complaint):
    Player.objects.create_user("Zana")
    page = client.post("/sign-up", FORM | wrong)
    assertContains(page, complaint, count=1)
    assertNotContains(page, "<script>")
    assert Player.objects.count() == 1


def test_signing_in_and_out(client):
    player = Player.objects.create_user("Kak Azad", PASSWORD)
    assertContains(client.post("/sign-in", {"username": "Kak Azad", "password": "x"}), "not match")
    assert client.post("/sign-in", {"username": " kak  azad ", "password": PASSWORD}).url == "/"
    assert client.get("/sign-out").status_code == 405
    assert get_user(client) == player
    assert client.post("/sign-out").url == "/"
    assert get_user(client).is_anonymous


def test_a_session_from_before_allauth_is_still_signed_in(client):
    player, session = Player.objects.create_user("Azad", PASSWORD), client.session
    session["_auth_user_id"] = str(player.pk)
    session["_auth_user_backend"] = "django.contrib.auth.backends.ModelBackend"
    session["_auth_user_hash"] = AbstractBaseUser.get_session_auth_hash(player)
    session.save()
    assertContains(client.get("/account"), "Azad")


def test_a_guest_who_signs_up_keeps_their_seat_by_page_or_by_call(client):
    guests = [Player.objects.create_guest() for _ in range(2)]
    by_call = {"username": "Zana", "password": PASSWORD}
    doors = [("/sign-up", FORM), ("/api/v1/players", by_call, "application/json")]
    for guest, door in zip(guests, doors, strict=True):
        client.force_login(guest)
        table = call("POST", "queue", guest, mode="quick", bots=True).json()["table"]
        client.post(*door)
        me = client.get("/api/v1/me").json()
        assert (me["name"], me["guest"], me["table"]) == (door[1]["username"], False, table)


@pytest.mark.parametrize("onward", ["//elsewhere.invalid/", "http://localhost:1/", "javascript:1"])
def test_sign_in_never_leads_to_another_site(client, azad, onward):
    given = {"username": "azad", "password": PASSWORD, "next": onward}
    assert client.post("/sign-in", given).url == "/"


def test_the_hub_offers_what_each_caller_can_use(client, phone):
    assert client.get("/account").url == "/sign-in?next=/account"
    client.force_login(Player.objects.create_guest())
    assert client.get("/account/tokens").url == "/sign-up?next=/account/tokens"
    for caller, is_registered in ((client, False), (phone, True)):
        page = caller.get("/account").text
        assert all(reverse(name) in page for name in ("export", "delete-account"))
        for name in ("account_change_password", "mfa_index", "tokens", "sign-out-elsewhere"):
            assert (reverse(name) in page) == is_registered


def test_a_cookie_alone_changes_nothing(azad):
    forged = Client(enforce_csrf_checks=True)
    forged.force_login(azad)
    for path in ("/sign-out", "/account/sign-out", "/account/tokens", "/api/v1/account/sign-out"):
        assert forged.post(path).status_code == 403
    assert get_user(forged) == azad


def test_no_page_or_call_fails_on_rubbish(client, phone, azad, mailbox):
    fields = ("username", "password", "password1", "oldpassword", "new_password", "email")
    fields += ("code", "name", "key", "secret", "next")
    guest = Client()
    guest.force_login(Player.objects.create_guest())
    pages = {"/" + re.sub("<.*?>", "x", str(each.pattern)) for each in urls.pages}
    calls = {re.sub("<.*?>", "x", str(each.pattern)) for each in urls.calls}
    for rubbish in ("", "\x00", "٩" * 100, "http://["):
        body = dict.fromkeys(fields, rubbish)
        for caller, page in product((client, guest, phone), sorted(pages - {"/sign-out"})):
            assert caller.post(page, body).status_code < 500
            assert caller.get(page, {"next": rubbish, "page": rubbish}).status_code < 500
        for path in calls - {"account/sign-out"}:
            assert call("POST", path, azad, **body | {"password": PASSWORD}).status_code < 500
