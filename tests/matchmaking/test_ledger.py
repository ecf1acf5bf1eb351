import random

import pytest
from django.db import IntegrityError, transaction
from django.forms import model_to_dict

from matchmaking import ladder, ledger, tasks, waves
from matchmaking.models import LedgerEntry, Standing, Unrated
from matchmaking.modes import QUICK, RANKED
from tests.accounts.callers import call, new_players, refusal
from tests.matchmaking.matches import at_once, end, ended, rated

pytestmark = pytest.mark.django_db


def ranked(player):
    return call("GET", "me", player).json()["ranked"]


def test_points_show_after_five_placements():
    players = new_players(4)
    assert ranked(players[0]) == {"played": 0, "placements_left": 5, "points": None, "streak": 0}
    rated(players, times=4)
    assert ranked(players[0]) == {"played": 4, "placements_left": 1, "points": None, "streak": 4}
    assert ladder.page().players == []
    rated(players)
    winner, loser = ranked(players[0]), ranked(players[1])
    assert (winner["placements_left"], winner["streak"], loser["streak"]) == (0, 5, 0)
    assert winner["points"] > 1000 > loser["points"]
    assert [row.position for row in ladder.page().players] == [1, 1, 3, 3]


def test_a_draw_keeps_a_streak_and_leaving_a_won_match_ends_it():
    players = new_players(4)
    rated(players, times=5)
    before = ranked(players[0])
    rated(players, winners=[])
    assert ranked(players[0]) == before | {"played": 6}
    rated(players, winners=[0], left=[0])
    leaver, partner = ranked(players[0]), ranked(players[2])
    assert leaver["points"] < before["points"] < partner["points"]
    assert (leaver["streak"], partner["streak"]) == (0, 6)


def test_results_are_rated_in_the_order_they_ended_and_only_when_ranked():
    first, second, _unfinished = (waves.start(RANKED, new_players(4)) for _ in range(3))
    end(second)
    ended(new_players(4), QUICK)
    end(first)
    tasks.rate()
    tasks.rate()
    written = LedgerEntry.objects.order_by("id").values_list("table", flat=True)
    assert list(written) == [second.id] * 4 + [first.id] * 4


def test_standings_follow_from_the_ledger():
    luck, players = random.Random(1), new_players(6)
    for _ in range(15):
        left = luck.sample(range(4), luck.choice([0, 0, 1]))
        rated(luck.sample(players, 4), winners=luck.choice([[0], [1], []]), left=left)
    for player in players:
        rebuilt = Standing(player=player)
        for entry in player.ledger.order_by("id"):
            rebuilt.add(entry)
        assert model_to_dict(rebuilt) == model_to_dict(ladder.standing_of(player))


def test_a_deleted_player_does_not_hold_up_the_others():
    players = new_players(4)
    ended(players)
    players[1].delete()
    tasks.rate()
    assert LedgerEntry.objects.count() == Standing.objects.count() == 3


def test_the_database_refuses_a_second_rating_and_a_win_that_costs():
    table = rated(new_players(4))
    with pytest.raises(IntegrityError, match="points_follow"), transaction.atomic():
        LedgerEntry.objects.filter(outcome="win").update(points_change=-1)
    Unrated.objects.create(table=table)
    with pytest.raises(IntegrityError, match="rated_once"):
        ledger.catch_up()


@pytest.mark.django_db(transaction=True)
def test_double_ending_rating_fired_many_times_at_once_gives_one_row_a_player():
    players = new_players(4)
    tables = [ended(players) for _ in range(6)]
    at_once(*[tasks.rate] * 8)
    for player in players:
        rows = player.ledger.order_by("id").values_list("table", "played")
        assert list(rows) == [(table.id, played) for played, table in enumerate(tables, 1)]
        assert ladder.standing_of(player).played == 6


def test_the_leaderboard_is_paged_and_ties_share_a_position(client, django_assert_num_queries):
    for number, player in enumerate(new_players(60)):
        Standing.objects.create(player=player, played=5, points=2000 - number // 4)
    with django_assert_num_queries(4):
        first, second = (call("GET", f"leaderboard?page={page}").json() for page in (1, 2))
    rows = first["players"] + second["players"]
    assert (len(first["players"]), first["next"], second["next"]) == (50, 2, None)
    assert [row["position"] for row in rows] == [1 + number // 4 * 4 for number in range(60)]
    assert len({row["name"] for row in rows}) == 60
    assert set(rows[0]) == {"position", "name", "points", "streak", "played"}
    assert call("GET", "leaderboard?page=3").json()["players"] == []
    assert rows[-1]["name"] in client.get("/leaderboard?page=2").text


@pytest.mark.parametrize("page", ["0", "x", "-1", "9" * 30])
def test_a_page_that_cannot_be(client, page):
    assert refusal(call("GET", f"leaderboard?page={page}")) == (400, "invalid")
    assert client.get(f"/leaderboard?page={page}").status_code == 404
