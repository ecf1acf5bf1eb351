import pytest
from django.contrib.auth import get_user
from django.core.cache import cache

from accounts.models import Player
from games.tables import steering
from games.tables.models import ROOM
from games.tables.seating import start_table
from home.watch import tables
from matchmaking import practice
from matchmaking.models import Standing
from tests.accounts.callers import call, new_players, refusal
from tests.games.stats.matches import BOTS, finished
from tests.home.reading import words
from tests.support.tables import start_duplicate

pytestmark = pytest.mark.django_db


def live(players, mode="quick", points=None, played=5):
    if points:
        Standing.objects.create(player=players[0], points=points, played=played)
    return start_table(mode=mode, rules="quick", players=players).id


def test_the_best_players_come_first_then_the_fullest_tables(
    client, monkeypatch, django_assert_num_queries
):
    best = live([*new_players(1), *BOTS], points=1500)
    good = live(new_players(4), points=1200)
    full = live(new_players(4))
    unplaced = live([*new_players(1), *BOTS], points=1900, played=4)
    with django_assert_num_queries(3):
        told = call("GET", "watch").json()
    assert [each["table"] for each in told["tables"]] == [best, good, full, unplaced]
    assert set(told["tables"][0]) == {"table", "title", "mode", "rules", "began_at", "sides"}
    points = [[[s["points"] for s in side] for side in each["sides"]] for each in told["tables"]]
    assert (points[0], points[3]) == ([[1500, None], [None, None]], [[None, None]] * 2)
    text = words(client.get("/watch"))
    assert ("1500" in text.split(), "1900" in text.split()) == (True, False)

    monkeypatch.setattr(tables, "PAGE_SIZE", 3)
    assert call("GET", "watch").json()["next"] == 2
    assert [each["table"] for each in call("GET", "watch?page=2").json()["tables"]] == [unplaced]
    assert client.get("/watch?page=3").url == "/watch"
    assert refusal(call("GET", "watch?page=0")) == (400, "invalid")


def test_a_long_lists_order_is_kept_but_never_a_table_that_has_ended(monkeypatch, request):
    monkeypatch.setattr(tables, "MANY", 1)
    monkeypatch.setattr(tables, "ORDER_KEPT_S", 600)
    request.addfinalizer(cache.clear)
    best, other = live(new_players(4), points=1500), live(new_players(4))
    assert [each.table for each in tables.page()["tables"]] == [best, other]
    steering.abort(best)
    later = live(new_players(4), points=1900)
    assert [each.table for each in tables.page()["tables"]] == [other]
    cache.clear()
    assert [each.table for each in tables.page()["tables"]] == [later, other]


def test_rooms_practice_duplicate_and_finished_tables_are_not_listed(client):
    room = live(new_players(4), ROOM)
    live([*new_players(1), *BOTS], practice.MODE)
    start_duplicate(mode="tournament", rules="quick", players=[new_players(4), new_players(4)])
    finished(new_players(4))
    assert "Nobody is playing" in words(client.get("/watch"))
    assert client.post(f"/watch/{room}").url == "/watch"
    assert not Player.objects.filter(is_guest=True).exists()


def test_a_visitor_watches_in_one_tap_and_has_no_hand(client):
    table = live(new_players(4))
    assert f'formaction="/watch/{table}"' in client.get("/watch").text
    view = client.post(f"/watch/{table}", follow=True).context["view"]
    assert (view["table"], view["seat"], view["hand"]) == (table, None, "")
    assert get_user(client).is_guest
