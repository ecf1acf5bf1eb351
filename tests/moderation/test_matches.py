from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.stats import counting
from games.stats.models import Line, Voided
from games.tables import services
from games.tables.models import Result
from games.tables.seating import start_table
from matchmaking import ladder, ledger
from moderation import matches, tasks
from moderation.models import Void
from tests.accounts.callers import new_players, refusal
from tests.games.stats.matches import played
from tests.matchmaking.matches import ended, rated
from tests.moderation.desk import act, audited, look, told

WHY = {"reason": "They shared their hands"}


def points(players):
    return [ladder.standing_of(player).points for player in players]


def test_voiding_a_match_refunds_its_losers_and_tells_them(moderator):
    players = new_players(4)
    for _ in range(5):
        rated([new_players(1)[0], players[1], *new_players(2)], winners=[1])
    before = points(players)
    table = rated(players)
    lost = before[1] - points(players)[1]
    assert lost > 0
    assert act(moderator, f"tables/{table.pk}/void", **WHY).status_code == 204
    assert points(players) == before
    assert Voided.objects.filter(table=table).exists()
    assert told(players[0]) == [("voided", {"refund": 0})]
    assert told(players[1]) == [("voided", {"refund": lost})]
    assert refusal(act(moderator, f"tables/{table.pk}/void", **WHY)) == (409, "voided")
    assert audited() == ["table.void"]
    assert look(moderator, f"tables/{table.pk}")["table"]["voided_at"]


def test_a_match_voided_before_it_is_rated_never_counts(moderator):
    players = new_players(4)
    before = points(players)
    assert act(moderator, f"tables/{ended(players).pk}/void", **WHY).status_code == 204
    ledger.catch_up()
    assert points(players) == before


def test_voiding_a_cheaters_matches_skips_the_moderators_own(moderator, monkeypatch):
    monkeypatch.setattr(matches, "MOST_AT_ONCE", 1)
    players = cheater, victim, *_ = new_players(4)
    won = [rated(players).pk, rated(players).pk]
    lost = rated(players, winners=[1])
    own = rated([cheater, moderator, *new_players(2)])
    void_all = f"players/{cheater.pk}/void"
    answer = act(moderator, void_all, days=30, only_wins=True, **WHY).json()
    assert answer == {"voided": won[::-1], "skipped": [own.pk]}
    assert Void.objects.filter(done=False).count() == 2
    tasks.tend()
    assert Void.objects.filter(done=False).count() == 1
    tasks.tend()
    assert len(told(victim)) == 2
    assert told(cheater) == []
    assert act(moderator, void_all, days=30, **WHY).json()["voided"] == [lost.pk]
    tasks.tend()
    assert points([victim]) == points(new_players(1))


def test_voiding_more_of_a_cheaters_matches_takes_no_more_queries(moderator):
    counts = []
    for times in (1, 3):
        players = new_players(4)
        rated(players, times=times)
        with CaptureQueriesContext(connection) as made:
            done = matches.void_all(moderator, players[0].pk, days=1, **WHY)
        assert len(done["voided"]) == times
        counts.append(len(made))
    assert counts[0] == counts[1]


def test_the_sweep_voids_after_a_long_history_and_passes_over_a_void_that_fails(
    moderator, monkeypatch
):
    monkeypatch.setattr(matches, "LONG_HISTORY", 3)
    players, others = new_players(4), new_players(4)
    tables = [played(four, "quick", "quick", options={"rounds": 1}) for four in (others, players)]
    counting.catch_up()
    for table in tables:
        matches.void(moderator, table.pk, **WHY)
    assert Line.objects.filter(counts=True).count() == 8
    Line.objects.filter(table=tables[0]).update(seat=9)
    tasks.tend()
    assert Void.objects.get(done=True).pk == tables[1].pk
    assert {line.table_id for line in Line.objects.filter(counts=True)} == {tables[0].pk}


def test_pausing_resuming_and_aborting(moderator):
    table = start_table(mode="quick", rules="quick", players=new_players(4))
    at = f"tables/{table.pk}"
    assert refusal(act(moderator, f"{at}/void", **WHY)) == (409, "not_over")
    assert refusal(act(moderator, f"{at}/resume", **WHY)) == (409, "changed")
    assert act(moderator, f"{at}/pause", **WHY).status_code == 204
    assert [each["id"] for each in look(moderator, "tables?show=paused")["tables"]] == [table.pk]
    with services.opened(table.pk) as replica:
        assert replica.sitting.paused
    assert act(moderator, f"{at}/resume", **WHY).status_code == 204
    assert not look(moderator, at)["table"]["paused"]
    assert act(moderator, f"{at}/abort", **WHY).status_code == 204
    assert Result.objects.get(table=table).aborted
    assert refusal(act(moderator, f"{at}/abort", **WHY)) == (409, "changed")
    assert refusal(act(moderator, "tables/nowhere/abort", **WHY)) == (404, "not_found")
    log = [entry["action"] for entry in look(moderator, at)["log"]]
    assert log == ["table.abort", "table.resume", "table.pause"]


def test_staff_leave_their_own_tables_alone(administrator):
    finished = rated([administrator, *new_players(3)])
    live = start_table(mode="quick", rules="quick", players=[administrator, *new_players(3)])
    for path in (f"{finished.pk}/void", f"{live.pk}/pause", f"{live.pk}/abort"):
        assert refusal(act(administrator, f"tables/{path}", **WHY)) == (403, "own_case")
    assert audited() == []
