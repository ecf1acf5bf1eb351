from django.contrib.auth import get_user
from pytest_django.asserts import assertContains

from accounts import credentials, limits, tokens, two_factor
from accounts.models import Player, Role
from accounts.staff import acts_as, has_two_factor
from tests.accounts.callers import PASSWORD, call, code_for, refusal, staff, with_two_factor

CREDENTIALS = {"username": "Azad", "password": PASSWORD}
ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
WRONG = "1234567"


def test_switching_on_ends_what_one_factor_opened(azad, phone, laptop):
    token = tokens.issue(azad)
    assert laptop.get("/account/two-factor/on").url.startswith("/account/unlock")
    first, again = (phone.get("/account/two-factor", follow=True) for _ in range(2))
    secret = first.context["form"].secret
    assertContains(again, secret)
    assert "no-store" in again["Cache-Control"]
    assertContains(phone.post("/account/two-factor/on", {"code": WRONG}), "code is wrong")
    assert not has_two_factor(azad)

    page = phone.post("/account/two-factor/on", {"code": code_for(secret)}, follow=True)
    codes = two_factor.recovery_codes(azad)
    assert len(codes) == 10
    assertContains(page, codes[0])
    assert phone.get("/account/two-factor/recovery-codes.txt").text.split() == codes
    assert (get_user(phone), get_user(laptop).is_anonymous) == (azad, True)
    assert call("GET", "me", token).status_code == 401

    phone.post("/account/two-factor", {"renew": ""})
    assert two_factor.recovery_codes(azad) != codes
    phone.post("/account/two-factor", {"off": ""})
    assert (has_two_factor(azad), two_factor.recovery_codes(azad)) == (False, [])


def test_the_page_asks_even_a_guest_for_the_code_as_their_keyboard_types_it(client, azad):
    with_two_factor(azad)
    client.force_login(Player.objects.create_guest())
    assert client.post("/sign-in", CREDENTIALS | {"next": "/rules"}).url == "/sign-in/code"
    for wrong in ({}, {"code": WRONG}, {"credential": "{}"}):
        assert client.post("/sign-in/code", wrong).status_code == 200
        assert get_user(client).is_anonymous
    code = code_for().translate(ARABIC_DIGITS)
    assert client.post("/sign-in/code", {"code": f" {code[:3]} {code[3:]}"}).url == "/rules"
    assert get_user(client) == azad


def test_a_token_takes_a_code_and_each_code_works_once(azad):
    old = tokens.issue(azad)
    secret = call("POST", "account/two-factor/secret", old).json()["secret"]
    body = {"password": PASSWORD, "secret": secret}
    assert refusal(call("POST", "account/two-factor/on", old, **body, code=WRONG))[1] == "bad_code"
    on = call("POST", "account/two-factor/on", old, **body, code=code_for(secret)).json()
    assert call("GET", "me", old).status_code == 401
    again = call("POST", "account/two-factor/on", on["token"], **body, code=code_for(secret))
    assert refusal(again) == (409, "two_factor_on")

    assert refusal(call("POST", "tokens", **CREDENTIALS)) == (401, "code_required")
    for code in (code_for(secret), on["recovery_codes"][0]):
        no_password = call("POST", "tokens", username="Azad", password="x", code=code)
        assert refusal(no_password) == (401, "bad_credentials")
        assert call("POST", "tokens", **CREDENTIALS, code=code).status_code == 201
        assert refusal(call("POST", "tokens", **CREDENTIALS, code=code)) == (401, "bad_code")

    left = call("POST", "account/two-factor/recovery-codes", on["token"], password=PASSWORD)
    assert left.json()["recovery_codes"] == on["recovery_codes"][1:]
    assert call("POST", "account/two-factor/off", on["token"], password="x").status_code == 403
    assert call("POST", "account/two-factor/off", on["token"], password=PASSWORD).status_code == 204
    assert call("POST", "tokens", **CREDENTIALS).status_code == 201


def test_ten_wrong_codes_stop_the_guessing_but_only_with_the_password(client, azad, monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 0)
    with_two_factor(azad)
    for _ in range(12):
        call("POST", "tokens", username="Azad", password="x", code=WRONG)
    assert call("POST", "tokens", **CREDENTIALS, code=code_for()).status_code == 201
    guesses = [call("POST", "tokens", **CREDENTIALS, code=WRONG) for _ in range(11)]
    assert [each.status_code for each in guesses] == [401] * 10 + [429]
    client.post("/sign-in", CREDENTIALS)
    assertContains(client.post("/sign-in/code", {"code": code_for()}), "Too many wrong codes")
    monkeypatch.setattr(limits, "monotonic", lambda: 301)
    assert call("POST", "tokens", **CREDENTIALS, code=WRONG).status_code == 401


def test_a_reset_link_does_not_replace_the_second_factor(client, azad):
    page = client.get(credentials.reset_path(with_two_factor(azad))).url
    client.post(page, {"password1": "a thief's own", "password2": "a thief's own"})
    assert get_user(client).is_anonymous
    answer = call("POST", "tokens", username="Azad", password="a thief's own")
    assert refusal(answer) == (401, "code_required")


def test_a_role_counts_only_with_two_factor_which_then_stays_on(azad, phone):
    Player.objects.update(roles=[Role.MODERATOR])
    azad.refresh_from_db()
    assert not acts_as(azad, Role.MODERATOR)
    assert acts_as(with_two_factor(azad), Role.MODERATOR)
    assert not acts_as(azad, Role.ORGANISER)
    assert acts_as(staff(Role.ADMINISTRATOR), Role.ORGANISER)

    phone.post("/account/two-factor", {"off": ""})
    answer = call("POST", "account/two-factor/off", azad, password=PASSWORD)
    assert refusal(answer) == (409, "staff")
    assert has_two_factor(azad)
