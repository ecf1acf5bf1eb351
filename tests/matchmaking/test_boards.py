from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import Player
from games.tables.models import Result
from matchmaking import ladder, queues, upkeep
from matchmaking.models import Place, Season
from matchmaking.modes import QUICK
from tests.accounts.callers import call, new_players, refusal
from tests.matchmaking.matches import ended, friends_pair, rated

pytestmark = pytest.mark.django_db


def listed(players, points):
    Place.objects.bulk_create(
        Place(season=1, player=player, points=each, played=5, played_at=timezone.now(), listed=True)
        for player, each in zip(players, points, strict=True)
    )


def names(query, caller=None):
    return [row["name"] for row in call("GET", f"leaderboard?{query}", caller).json()["players"]]


def test_pages_ties_and_find_me(client, django_assert_num_queries):
    players = new_players(60)
    listed(players, [2000 - number // 4 for number in range(60)])
    with django_assert_num_queries(6):
        first, second = (call("GET", f"leaderboard?page={page}").json() for page in (1, 2))
    rows = first["players"] + second["players"]
    assert (first["next"], second["next"], second["total"]) == (2, None, 60)
    assert [row["position"] for row in rows] == [1 + number // 4 * 4 for number in range(60)]
    assert [row["name"] for row in rows] == [player.name for player in players]
    assert names("page=3") == []
    # These two are level, on either side of the end of a page.
    found = [call("GET", "leaderboard?me=true", each).json()["page"] for each in players[49:51]]
    assert found == [1, 2]
    assert refusal(call("GET", "leaderboard?me=true", new_players(1)[0])) == (404, "not_listed")
    client.force_login(players[55])
    page = client.get("/leaderboard?me=true").text
    assert players[55].name in page.partition('aria-current="true"')[2].partition("</tr>")[0]
    assert 'href="?page=1"' in page


def test_search_finds_the_start_of_a_name_however_it_is_typed(client):
    players = [
        Player.objects.create_user(name) for name in ("Kawa", "kawa 2", "کاوە", "a_b", "axb")
    ]
    listed(players, [900, 1100, 1000, 800, 700])
    rows = call("GET", "leaderboard?q=%20KAW").json()["players"]
    assert [(row["name"], row["position"]) for row in rows] == [("Kawa", 3), ("kawa 2", 1)]
    assert (names("q=كاو"), names("q=a_"), names("q=%25")) == (["کاوە"], ["a_b"], [])
    assert "No name here" in client.get("/leaderboard?q=<b>").text


def test_friends_and_duos_have_boards_of_their_own(client):
    (one, other), strangers = friends_pair(), new_players(2)
    for winner in (1, 0, 1, 0, 1):
        assert names("board=duos") == []
        rated([other, strangers[0], one, strangers[1]], winners=[winner], duos=[0])
    rows = call("GET", "leaderboard?board=friends", one).json()["players"]
    assert [(row["name"], row["position"]) for row in rows] == [(one.name, 1), (other.name, 1)]
    [duo] = call("GET", "leaderboard?board=duos&me=true", other).json()["players"]
    assert (duo["name"], duo["partner"], duo["played"]) == (one.name, other.name, 5)
    assert duo["points"] < 1000
    assert names(f"board=duos&q={other.name}") == names("board=duos&q=player") == [one.name]
    assert other.name in client.get("/leaderboard?board=duos").text
    assert refusal(call("GET", "leaderboard?board=friends"))[0] == 401
    assert client.get("/leaderboard?board=friends").url.startswith("/sign-in")

    Player.objects.filter(pk=other.pk).update(banned_until=timezone.now() + timedelta(days=1))
    queues.evict(other.pk)
    queues.evict(one.pk)
    assert (names("board=duos"), names("board=friends", one)) == ([], [one.name])


@pytest.mark.parametrize(
    "query", ["page=0", "page=x", "page=" + "9" * 30, "board=x", "season=0", "q=%00", "q=a&page=11"]
)
def test_a_page_that_cannot_be(client, query):
    assert refusal(call("GET", f"leaderboard?{query}")) == (400, "invalid")
    assert client.get(f"/leaderboard?{query}").status_code == 404


def test_a_season_that_never_was():
    assert refusal(call("GET", "leaderboard?season=2")) == (404, "not_found")


def test_a_released_ledger_opens_whole_in_a_first_season():
    [player] = new_players(1)
    tables = [ended([player, *["regular"] * 3], QUICK) for _ in range(6)]
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    executor, released = MigrationExecutor(connection), ("matchmaking", "0001_initial")
    latest = executor.loader.graph.leaf_nodes("matchmaking")
    old = executor.migrate([released]).apps
    points = 1000
    for played, (table, step) in enumerate(zip(tables, [32, 30, 28, -20, 0, 16], strict=True), 1):
        points += step
        old.get_model("matchmaking", "LedgerEntry").objects.create(
            table_id=table.id,
            player_id=player.pk,
            outcome="win" if step > 0 else "loss" if step else "draw",
            skill_change=0.5,
            doubt_change=0,
            points_change=step,
            played=played,
            points=points,
        )
    old.get_model("matchmaking", "Standing").objects.create(
        player_id=player.pk, skill=28, points=points, played=6, streak=1
    )
    MigrationExecutor(connection).migrate(latest)

    card = ladder.card(player)
    assert [card[each] for each in ("points", "streak", "best_streak", "position")] == [
        1086,
        1,
        3,
        1,
    ]
    assert ladder.history(player)[-1].at == Result.objects.get(table=tables[-1]).ended_at
    assert Season.objects.get().ends_at > timezone.now() + timedelta(days=29)
    assert list(upkeep.rebuild(write=False)) == []
