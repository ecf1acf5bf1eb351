import random
from datetime import UTC, datetime, timedelta
from functools import partial
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction
from django.template import Context, Template
from django.utils import timezone

from games.tables.models import Result, Seat
from matchmaking import ladder, ledger, personal, rating, seasons, tasks
from matchmaking.models import LedgerEntry, Place, Season, Standing, Tally, Unrated
from matchmaking.modes import QUICK, RANKED
from tests.accounts.callers import call, new_players, refusal
from tests.matchmaking.matches import at_once, end, ended, rated
from tests.support.tables import start_paired

pytestmark = pytest.mark.django_db


def ranked(player):
    return ladder.card(player)


def placed():
    """Four players of whom the first has won, lost, won, lost and won."""
    players = new_players(4)
    for winner in (0, 1, 0, 1, 0):
        rated(players, winners=[winner])
    return players


def new_season():
    Season.objects.update(ends_at=timezone.now())
    tasks.tidy()


def figures():
    places = Place.objects.order_by("season", "player", "partner")
    columns = "season", "player", "partner", "points", "played", "streak", "listed"
    return (
        list(Standing.objects.order_by("pk").values()),
        list(places.values_list(*columns)),
        set(Tally.objects.exclude(count=0).values_list("season", "duos", "points", "count")),
    )


def explained(table, player):
    tag = Template("{% load ladder %}{% rank_change table player %}")
    return tag.render(Context({"table": table, "player": player}))


def test_points_show_after_five_placements():
    players = new_players(4)
    rated(players, times=4)
    card = ranked(players[0])
    assert (card["placements_left"], card["points"], card["tier"]) == (1, None, None)
    assert ladder.page().players == ladder.history(players[0]) == []
    assert "You are placed" in explained(rated(players), players[0])
    winner, loser = ranked(players[0]), ranked(players[1])
    assert (winner["placements_left"], winner["streak"], loser["streak"]) == (0, 5, 0)
    assert winner["points"] > 1000 > loser["points"]
    assert (winner["position"], loser["position"], winner["best_streak"]) == (1, 3, 5)
    assert [row.position for row in ladder.page().players] == [1, 1, 3, 3]
    assert [point.points for point in ladder.history(players[0])] == [winner["points"]]


def test_a_draw_keeps_a_streak_and_leaving_a_won_match_ends_it():
    players = placed()
    before = ranked(players[0])
    rated(players, winners=[])
    assert ranked(players[0]) == before | {"played": 6}
    table = rated(players, winners=[0], left=[0])
    leaver, partner = ranked(players[0]), ranked(players[2])
    assert leaver["points"] < before["points"] < partner["points"]
    assert (leaver["streak"], partner["streak"]) == (0, 2)
    assert "Leaving counts as a loss" in explained(table, players[0])


def test_a_change_is_explained_on_the_page_and_by_the_api():
    players = [placed()[0], *placed()[1:]]
    before = ranked(players[0])["points"]
    table = rated(players, totals=[1200, 100])
    told = call("GET", f"tables/{table.id}/rank", players[0]).json()
    assert told["points"] == ranked(players[0])["points"] == before + told["change"]
    assert (told["outcome"], told["reasons"], told["voided"]) == ("win", ["wide"], False)
    page = explained(table, players[0])
    assert f"chance was {round(100 * told['chance'])} in 100" in page
    assert f"from {before} to {told['points']} points" in page
    assert "The margin was wide" in page
    assert refusal(call("GET", f"tables/{table.id}/rank", new_players(1)[0]))[0] == 404


def test_farming_the_ledger_remembers_a_surplus_and_a_void_forgets_it():
    players = placed()
    fed = [rated(players, totals=[1200, 0]) for _ in range(8)]
    assert ladder.last_match(players[0]).points_change == 0
    lost = rated(players, winners=[1])
    assert "this loss costs little" in explained(lost, players[0])
    for table in fed:
        ledger.void(table.id)
    rated(players)
    assert ladder.last_match(players[0]).weight == 1


def test_a_solo_partner_is_spared_three_times_a_season():
    player = placed()[0]

    def deserted(behind=False):
        table = ended([player, *new_players(3)], winners=[1], left=[2])
        Seat.objects.filter(table=table, number=2).update(left_behind=behind)
        ledger.catch_up()
        return ladder.last_match(player)

    before = ranked(player)
    assert "costs nothing" in explained(deserted().table, player)
    assert (ranked(player)["points"], ranked(player)["streak"]) == (before["points"], 1)
    assert deserted(behind=True).points_change < 0
    assert [deserted().spared for _ in range(3)] == [True, True, False]
    new_season()
    assert deserted().spared


def test_results_are_rated_in_the_order_they_ended_and_only_when_ranked_and_played():
    first, second, _unfinished = (start_paired(RANKED, new_players(4)) for _ in range(3))
    end(second)
    ended(new_players(4), QUICK)
    ended(new_players(4), winners=[], left=[1], aborted=True)
    end(first)
    tasks.rate()
    tasks.rate()
    written = LedgerEntry.objects.order_by("id").values_list("table", flat=True)
    assert list(written) == [second.id] * 4 + [first.id] * 4
    assert Unrated.objects.count() == 1


def test_a_void_gives_back_points_streaks_and_places_and_rewrites_nothing():
    players = placed()
    before, history = figures(), list(LedgerEntry.objects.order_by("id").values())
    table = rated(players, winners=[1])
    assert ranked(players[0])["streak"] == 0
    assert [ledger.void(table.id), ledger.void(table.id), ledger.void("nothing")] == [1, 0, 0]
    standings, *places = figures()
    assert standings == [pytest.approx(each) for each in before[0]]
    assert places == list(before[1:])
    rows = list(LedgerEntry.objects.order_by("id").values())
    assert (rows[:20], [row["kind"] for row in rows[20:]]) == (
        history,
        ["match"] * 4 + ["void"] * 4,
    )
    assert "was voided" in explained(table, players[0])


def test_a_match_that_waits_to_be_rated_is_voided_all_the_same():
    players = new_players(4)
    earlier, table = ended(players), ended(players)
    assert ledger.void(table.id)
    ledger.catch_up()
    assert (ranked(players[0])["played"], ledger.void(earlier.id)) == (1, True)


def test_a_void_placement_is_played_again():
    players = placed()
    ledger.void(ladder.last_match(players[0]).table_id)
    assert ladder.placements(players[0]) == ["win", "loss", "win", "loss", None]
    assert (ranked(players[0])["placements_left"], ladder.page().total) == (1, 0)


def test_a_new_season_resets_softly_and_archives_the_standings(django_assert_max_num_queries):
    players = placed()
    last = rated(players, totals=[1500, 0])
    final, before = call("GET", "leaderboard").json()["players"], ranked(players[0])["points"]
    with django_assert_max_num_queries(12):
        new_season()
    tasks.tidy()
    assert (Season.objects.count(), ladder.page().players) == (2, [])
    kept = round(1000 + (before - 1000) / 2)
    assert (ranked(players[0])["points"], ranked(players[0])["position"]) == (kept, None)
    rated(players, winners=[])
    assert ladder.page().players[0].points == kept
    assert [point.points for point in ladder.history(players[0])][-3:] == [before, kept, kept]
    assert call("GET", "leaderboard?season=1").json()["players"] == final

    won = ladder.changes(players[0], [last.id])[last.id].points_change
    ledger.void(last.id)
    assert ranked(players[0])["points"] == kept - round(won / 2)
    assert Place.objects.get(season=1, player=players[0]).points == before - won


@pytest.mark.parametrize(
    ("start", "end"), [((1, 1), (2027, 4)), ((3, 15), (2027, 7)), ((10, 1), (2028, 1))]
)
def test_a_season_ends_with_a_quarter(start, end):
    assert seasons.end_of(datetime(2027, *start, tzinfo=UTC)) == datetime(*end, 1, tzinfo=UTC)


def test_the_inactive_drop_off_until_they_play():
    players = placed()
    long_ago = timezone.now() - seasons.INACTIVE - timedelta(hours=1)
    Place.objects.filter(player=players[0]).update(played_at=long_ago)
    tasks.tidy()
    assert [row.position for row in ladder.page().players] == [1, 2, 2]
    assert ranked(players[0])["position"] is None
    rated(players)
    assert ranked(players[0])["position"] == 1


def test_the_rebuild_gives_the_same_figures():
    luck, players, tables = random.Random(1), new_players(5), []
    for number in range(36):
        four = sorted(luck.sample(players, 4), key=lambda player: player not in players[:2])
        four[1:3] = four[2], four[1]
        left = luck.sample(range(4), luck.choice([0, 0, 1]))
        winners, duos = luck.choice([[0], [1], [0], [1], []]), luck.choice([[0], [0], [0, 1], []])
        tables.append(rated(four, winners=winners, left=left, duos=duos))
        if number % 7 == 6:
            ledger.void(luck.choice(tables).id)
        if number in (17, 28):
            new_season()
    before, said = figures(), StringIO()
    assert Place.objects.filter(listed=True, partner__isnull=False).exists()
    call_command("rebuild_standings", "--check", stdout=said)
    assert said.getvalue() == "Every standing matches the ledger.\n"

    Standing.objects.filter(player=players[0]).update(points=1, best_streak=99)
    Place.objects.filter(player=players[1]).delete()
    Tally.objects.update(count=7)
    with pytest.raises(CommandError, match=": 2"):
        call_command("rebuild_standings", "--check")
    call_command("rebuild_standings", stdout=said)
    assert figures() == before


def test_a_deleted_player_leaves_the_others_whole():
    players = new_players(4)
    rated(players, times=5, duos=[1])
    ended(players, duos=[1])
    assert len(personal.export(players[1])["ledger"]) == 5
    personal.erase(players[1])
    players[1].delete()
    tasks.rate()
    assert (LedgerEntry.objects.count(), ladder.page().total) == (18, 3)
    assert ladder.skills([players[0].pk, 0])[0] == rating.FIRST_SKILL
    call_command("rebuild_standings", "--check", stdout=StringIO())


def test_the_database_refuses_a_second_rating_and_a_win_that_costs(caplog):
    table = rated(new_players(4))
    with pytest.raises(IntegrityError, match="points_follow"), transaction.atomic():
        LedgerEntry.objects.filter(outcome="win").update(points_change=-1)
    Unrated.objects.create(table=table)
    ledger.catch_up()
    assert "rated_once" in caplog.text
    assert LedgerEntry.objects.filter(table=table).count() == 4


def test_a_result_that_cannot_be_rated_holds_up_no_other_and_can_be_voided(caplog):
    players = new_players(4)
    broken, later = ended(players), ended(players)
    Result.objects.filter(table=broken).update(totals="none")
    ledger.catch_up()
    ledger.catch_up()
    assert {row.table_id for row in LedgerEntry.objects.all()} == {later.id}
    assert caplog.text.count(f"Rating table {broken.id} failed") == 1
    assert Unrated.objects.get().table_id == broken.id
    assert not ledger.void(broken.id)
    assert not Unrated.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_double_ending_rating_and_voiding_fired_at_once_give_one_row_a_player():
    players = new_players(4)
    tables = [ended(players) for _ in range(6)]
    at_once(*[tasks.rate] * 6, tasks.tidy, tasks.tidy)
    for player in players:
        rows = player.ledger.order_by("id").values_list("table", "played")
        assert list(rows) == [(table.id, played) for played, table in enumerate(tables, 1)]
    assert sum(at_once(*[partial(ledger.void, tables[0].id)] * 4)) == 1
    assert ladder.standing_of(players[0]).played == 5
