import logging

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.utils import translation
from pytest_django.asserts import assertContains, assertNotContains

from accounts import credentials, emails, tokens
from accounts.models import Player
from tests.accounts.callers import PASSWORD, call, refusal

NEW = "coffee with cardamom"
TWICE = {"password1": NEW, "password2": NEW}
HIS, OTHER = "azad@example.test", "other@example.test"


@pytest.fixture
def confirmed(azad):
    EmailAddress.objects.create(user=azad, email=HIS, verified=True, primary=True)


def signs_in(password):
    return call("POST", "tokens", username="Azad", password=password).status_code == 201


def key_of(letter):
    return letter.path.rpartition("/")[2]


def test_a_new_password_ends_every_other_session_and_token(azad, phone, laptop, confirmed, mailbox):
    token = tokens.issue(azad)
    page = phone.post("/account/password", TWICE | {"oldpassword": "x"})
    assertContains(page, "not your password")
    assert call("GET", "me", token).status_code == 200

    assert phone.post("/account/password", TWICE | {"oldpassword": PASSWORD}).url == "/account"
    assert (get_user(phone), get_user(laptop).is_anonymous) == (azad, True)
    assert refusal(call("GET", "me", token)) == (401, "bad_token")
    assert (signs_in(NEW), signs_in(PASSWORD)) == (True, False)
    assert [(each.to, each.path) for each in mailbox()] == [([HIS], "/reset")]


def test_the_call_gives_one_new_token_for_all_the_old(azad, laptop):
    token = tokens.issue(azad)
    for body, expected in [
        ({"password": "x", "new_password": NEW}, (403, "bad_password")),
        ({"password": PASSWORD, "new_password": "short"}, (400, "invalid")),
    ]:
        assert refusal(call("POST", "account/password", token, **body)) == expected
    new = call("POST", "account/password", token, password=PASSWORD, new_password=NEW).json()
    assert [call("GET", "me", each).status_code for each in (token, new["token"])] == [401, 200]
    assert get_user(laptop).is_anonymous


def test_a_sign_in_that_a_new_password_overtakes_gets_no_token(azad, monkeypatch):
    check = Player.check_password

    def overtaken(player, password):
        credentials.set_password(azad, NEW)
        return check(player, password)

    monkeypatch.setattr(Player, "check_password", overtaken)
    assert not signs_in(PASSWORD)
    assert not azad.tokens.exists()


def test_setting_a_password_does_not_undo_a_sanction_given_meanwhile(azad):
    Player.objects.update(must_rename=True)
    credentials.set_password(azad, NEW)
    assert Player.objects.get().must_rename


def test_from_an_address_at_sign_up_to_a_new_password(client, mailbox):
    form = {"username": "Azad", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/sign-up", form | {"email": " Azad@Example.TEST\u200f"}).url == "/"
    (confirmation,) = mailbox()
    assertContains(client.get(confirmation.path), HIS)
    client.post(confirmation.path)
    token = tokens.issue(get_user(client))
    client.post("/sign-out")

    client.post("/reset", {"email": HIS.upper()})
    (letter,) = mailbox()
    assert letter.to == [HIS]
    page = client.get(letter.path).url
    assert client.post(page, TWICE).url == "/sign-in"
    assert get_user(client).is_anonymous
    assertContains(client.get(letter.path), "has been used")
    assert call("GET", "me", token).status_code == 401
    assert signs_in(NEW)


def test_the_same_through_the_api(azad, mailbox):
    answer = call("POST", "account/email", azad, password=PASSWORD, email=HIS)
    assert (answer.json()["email"], answer.json()["unconfirmed_email"]) == (None, HIS)
    assert call("POST", "email-confirmations", key=key_of(*mailbox())).status_code == 204
    assert call("GET", "account", azad).json()["email"] == HIS
    assert call("POST", "reset-links", email=HIS).status_code == 204
    key = key_of(*mailbox())
    assert call("POST", "resets", key=key, new_password=NEW).status_code == 204
    for stale in (key, "", ".", " .x", "zzzzzzzzzzzzz.a-b", "٣.a"):
        assert call("POST", "resets", key=stale, new_password=PASSWORD).status_code == 400
    assert call("POST", "account/email", azad, password=NEW, email=None).json()["email"] is None


def test_no_answer_tells_whether_an_address_has_an_account(client, confirmed, mailbox):
    zana = Player.objects.create_user("Zana", PASSWORD)

    def answers(name, address):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "email": address}
        return [
            call("POST", "reset-links", email=address).status_code,
            call("POST", "account/email", zana, password=PASSWORD, email=address).status_code,
            list(
                map(str, client.post("/reset", {"email": address}, follow=True).context["messages"])
            ),
            client.post("/sign-up", form).url,
            client.post("/sign-out", follow=True).status_code,
        ]

    assert answers("Dilan", HIS) == answers("Shirin", OTHER)


def test_claiming_an_address_gains_nothing_and_takes_nothing_from_its_owner(azad, mailbox):
    zana = Player.objects.create_user("Zana", PASSWORD)
    call("POST", "account/email", zana, password=PASSWORD, email=HIS)
    (claim,) = mailbox()
    call("POST", "reset-links", email=HIS)
    assert mailbox() == []

    call("POST", "account/email", azad, password=PASSWORD, email=HIS)
    call("POST", "email-confirmations", key=key_of(*mailbox()))
    assert refusal(call("POST", "email-confirmations", key=key_of(claim))) == (409, "email_taken")
    call("POST", "reset-links", email=HIS)
    (letter,) = mailbox()
    assert "Azad" in letter.body


def test_changing_the_address_takes_the_password_and_tells_the_old_one(
    azad, phone, laptop, confirmed, mailbox
):
    assert laptop.post("/account/email", {"email": OTHER}).url.startswith("/account/unlock")
    old_link = credentials.reset_path(azad)
    phone.post("/account/email", {"email": OTHER})
    assert emails.of(azad) == {"email": HIS, "unconfirmed_email": OTHER}
    (confirmation,) = mailbox()
    phone.post(confirmation.path)
    assert emails.of(azad) == {"email": OTHER, "unconfirmed_email": None}
    assert [each.to for each in mailbox()] == [[HIS]]
    assertContains(phone.get(old_link), "has been used")
    phone.post("/account/email", {"remove": ""})
    assert not EmailAddress.objects.exists()
    assert [each.to for each in mailbox()] == [[OTHER]]


def test_anothers_link_does_not_cost_a_guest_their_session(client, azad, mailbox):
    call("POST", "account/email", azad, password=PASSWORD, email=HIS)
    guest = Player.objects.create_guest()
    client.force_login(guest)
    for path in (mailbox()[0].path, credentials.reset_path(azad)):
        assertContains(client.get(path, follow=True), "Azad")
    assert get_user(client) == guest


def test_a_link_leads_to_the_public_address_whatever_the_host(client, settings, confirmed, mailbox):
    settings.CSRF_TRUSTED_ORIGINS = ["https://tea.example.test"]
    client.post("/reset", {"email": HIS}, headers={"Host": "localhost:1"})
    assert "\nhttps://tea.example.test/reset/" in mailbox()[0].body


def test_a_mailbox_gets_five_links_and_the_asker_cannot_tell(confirmed, mailbox):
    assert {call("POST", "reset-links", email=HIS).status_code for _ in range(8)} == {204}
    assert len(mailbox()) == 5


def test_a_mail_is_in_the_askers_language(client, confirmed, mailbox, monkeypatch):
    spanish = translation.trans_real.translation("es")
    monkeypatch.setattr(spanish, "gettext", lambda message: f"¡{message}")
    with translation.override("en"):
        client.post("/reset", {"email": HIS}, headers={"Accept-Language": "es"})
    (letter,) = mailbox()
    assert "¡" in letter.subject
    assert letter.body.startswith("¡")


def test_without_smtp_the_page_says_what_to_do_and_no_link_exists(
    client, azad, confirmed, caplog, mailoutbox, django_capture_on_commit_callbacks
):
    caplog.set_level(logging.DEBUG)
    assertNotContains(client.get("/sign-up"), 'type="email"')
    with django_capture_on_commit_callbacks() as sendings:
        for page in (client.get("/reset"), client.post("/reset", {"email": HIS}, follow=True)):
            assertContains(page, "Ask whoever runs it")
        assert refusal(call("POST", "reset-links", email=HIS)) == (409, "no_mail")
    assert (sendings, mailoutbox) == ([], [])
    assert "/reset/" not in caplog.text
