from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import tasks, tokens, visits
from accounts.models import Player, Visit
from tests.accounts.callers import call


@pytest.fixture(autouse=True)
def nothing_noted(db, monkeypatch):
    visits.write()
    visits._note_once.cache_clear()
    monkeypatch.setattr(visits, "FRESH_S", 10**12)


def test_a_device_is_known_across_accounts_but_a_visitor_is_not_marked(client, azad):
    assert "device" not in client.get("/rules").cookies
    for player in (azad, Player.objects.create_guest()):
        client.force_login(player)
        client.get("/rules", REMOTE_ADDR="2001:db8::1")
        client.get("/api/v1/me", REMOTE_ADDR="2001:db8::2")
        client.post("/sign-out")
    visits.write()
    first, second = Visit.objects.values_list("address", "device")
    assert first == second
    assert first[0] == "2001:db8::/64"
    assert first[1] not in ("", client.cookies["device"].value)


def test_calls_write_nothing_and_a_visit_is_written_once(azad, django_assert_num_queries):
    token = tokens.issue(azad)
    for queries in (1, 0):
        call("GET", "me", token)
        assert Visit.objects.count() == 1 - queries
        with django_assert_num_queries(queries):
            visits.write()
    assert list(Visit.objects.values_list("address", "device")) == [("127.0.0.1", "")]


def test_a_later_visit_freshens_the_row_and_a_deleted_player_leaves_none(azad):
    long_ago = timezone.now() - timedelta(days=80)
    Visit.objects.create(player=azad, address="127.0.0.1", seen_at=long_ago)
    guest = Player.objects.create_guest()
    for player in (azad, guest):
        call("GET", "me", player)
    guest.delete()
    visits.write()
    assert Visit.objects.get().seen_at > long_ago


def test_a_new_cookie_on_every_call_does_not_fill_the_table(laptop):
    for number in range(40):
        laptop.cookies["device"] = str(number)
        laptop.get("/api/v1/account")
    visits.write()
    assert 30 <= Visit.objects.count() < 35


def test_tidying_forgets_old_visits_and_expired_sessions(azad, laptop):
    now = timezone.now()
    for days in (89, 91):
        Visit.objects.create(player=azad, address=str(days), seen_at=now - timedelta(days))
    Session.objects.create(session_key="old", expire_date=now)
    for _ in range(2):
        tasks.tidy()
        assert Visit.objects.get().address == "89"
        assert Session.objects.get().pk == laptop.session.session_key
