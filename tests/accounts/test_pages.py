import pytest
from django.contrib.auth import get_user
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Player
from tests.accounts.callers import PASSWORD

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
