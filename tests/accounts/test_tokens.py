import json

from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from pytest_django.asserts import assertContains, assertNotContains

from accounts import personal, tokens
from accounts.models import Player
from tests.accounts.callers import PASSWORD, call, refusal, with_two_factor


def test_a_token_is_made_listed_and_revoked_by_calls(azad):
    first = tokens.issue(azad)
    assert refusal(call("POST", "account/tokens", first, name="a", password="x"))[0] == 403
    made = call("POST", "account/tokens", first, name=" my\u202e  bot", password=PASSWORD).json()
    listing = call("GET", "account/tokens", made["token"])
    found = {each["name"]: (each["id"], each["current"]) for each in listing.json()["tokens"]}
    assert found == {"my bot": (made["id"], True), "": (tokens.handle(first), False)}
    assert made["token"] not in listing.text

    stranger = Player.objects.create_guest()
    for caller, handle in ((stranger, made["id"]), (first, made["id"][:1])):
        assert refusal(call("DELETE", f"account/tokens/{handle}", caller)) == (404, "not_found")
    assert call("DELETE", f"account/tokens/{made['id'].upper()}", first).status_code == 204
    assert [call("GET", "me", each).status_code for each in (made["token"], first)] == [401, 200]


def test_the_page_shows_a_token_once_and_keeps_it_nowhere(azad, phone, laptop):
    assert laptop.get("/account/tokens").url.startswith("/account/unlock")
    page = phone.post("/account/tokens", {"name": "<b>bot"})
    token = page.context["made"]
    assertContains(page, token)
    assertContains(page, "&lt;b&gt;bot")
    assertNotContains(phone.get("/account/tokens"), token)
    assert token not in str([each.get_decoded() for each in Session.objects.all()])
    assert call("GET", "me", token).json()["name"] == "Azad"
    for _ in range(2):
        assert phone.post(f"/account/tokens/{tokens.handle(token)}/revoke").url == "/account/tokens"
    assert call("GET", "me", token).status_code == 401


def test_the_list_is_paged(azad, phone):
    made = {tokens.handle(tokens.issue(azad)) for _ in range(tokens.PAGE + 1)}
    pages = [phone.get("/api/v1/account/tokens", {"page": page}).json() for page in (1, 2)]
    assert [(len(page["tokens"]), page["next"]) for page in pages] == [(50, 2), (1, None)]
    assert {each["id"] for page in pages for each in page["tokens"]} == made


def test_signing_out_everywhere(azad, phone, laptop):
    token = tokens.issue(azad)
    phone.post("/account/sign-out")
    assert (get_user(phone), get_user(laptop).is_anonymous) == (azad, True)
    assert call("GET", "me", token).status_code == 401
    assert call("POST", "account/sign-out", azad).status_code == 204
    assert (get_user(phone).is_anonymous, azad.tokens.count()) == (True, 0)
    guest = Player.objects.create_guest()
    assert refusal(call("POST", "account/sign-out", guest)) == (403, "guest")


def test_an_export_names_the_tokens_and_holds_no_secret(azad):
    token = tokens.issue(with_two_factor(azad), "my bot")
    exported = json.dumps(personal.export(azad))
    assert "my bot" in exported
    for secret in (azad.password, token, tokens.digest(token.encode()), "TEAWITHTWOSUGARS"):
        assert secret not in exported
