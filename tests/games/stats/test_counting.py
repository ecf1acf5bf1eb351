import random
from functools import partial
from unittest.mock import Mock

import pytest
from django.db import IntegrityError

from games.stats import awards, counting, reading, tasks
from games.stats.achievements import ACHIEVEMENTS
from games.stats.models import PRIVATE_MODES, Award, Line, Partnership, Tally
from games.tables import log, results, steering
from games.tables.models import ROOM, LogEntry, Result, Table
from games.tables.seating import start_table
from matchmaking import practice
from tests.accounts.callers import new_players
from tests.games.stats.matches import BOTS, counted, finished, played
from tests.matchmaking.matches import at_once

pytestmark = pytest.mark.django_db


@pytest.fixture
def four():
    return new_players(4)


def figures(player, *names):
    return [tuple(getattr(each, name) for name in names) for each in reading.tallies(player.pk)]


def held(player):
    return set(Award.objects.filter(player=player).values_list("key", flat=True))


def test_a_played_match_is_counted_once_from_its_record(four):
    table = played(four)
    tasks.count()
    tasks.count()
    record = log.unpack(Table.objects.get(pk=table.pk).record)
    for seat, player in enumerate(four):
        [tally] = reading.tallies(player.pk)
        assert (tally.mode, tally.played, tally.wins) == ("turbo", 1, seat % 2 in record.winners)
        assert sum(tally.finishes.values()) == sum(row["finisher"] == seat for row in record.sheet)
        assert tally.average_opening is None or tally.average_opening >= 41
    assert any(Tally.objects.values_list("openings", flat=True))


def test_each_mode_has_its_own_wins_and_streaks(four):
    for winners in ([0], [0], [], [0], [1], [0]):
        counted(four, winners=winners)
    counted(four, "turbo", "turbo", winners=[1])
    names = ("mode", "wins", "draws", "losses", "streak", "best_streak")
    assert figures(four[0], *names) == [("quick", 4, 1, 1, 1, 3), ("turbo", 0, 0, 1, 0, 0)]


def test_a_leaver_loses_whatever_the_result(four):
    counted(four, left=[0])
    assert [figures(player, "wins") for player in four[::2]] == [[(0,)], [(1,)]]
    assert set(Partnership.objects.values_list("played", "wins")) == {(1, 0)}


def test_matches_against_bots_are_kept_apart(four):
    ava, bo, *_ = four
    for _ in range(5):
        counted([ava, "regular", bo, "regular"])
    counted([ava, bo, "regular", "regular"])
    assert figures(ava, "against_bots", "wins") == [(False, 1), (True, 5)]
    assert not Partnership.objects.exists()
    assert held(ava) == {"first-match", "first-win"}


@pytest.mark.parametrize("mode", [ROOM, practice.MODE])
def test_rooms_and_practice_count_nowhere_and_only_their_players_list_them(four, mode):
    assert mode in PRIVATE_MODES
    counted(four, mode)
    assert not any(model.objects.exists() for model in (Tally, Partnership, Award))
    ava = four[0].pk
    listed = [len(reading.history(ava, viewer).matches) for viewer in (ava, four[2].pk, None)]
    assert listed == [1, 0, 0]


def test_a_match_called_off_or_left_before_the_deal_leaves_no_trace(four):
    steering.abort(start_table(mode="quick", rules="quick", players=four).id)
    start_table(mode="quick", rules="quick", players=[four[0], *BOTS])
    steering.remove(four[0].pk)
    assert counting.catch_up() == 2
    assert not Line.objects.exists()


def test_best_partners_by_wins_and_then_by_fewest_matches(four):
    ava, bo, cy, di = four
    for partner, outcomes in ((bo, [0, 1]), (cy, [0, 0, 1]), (di, [0])):
        for side in outcomes:
            rivals = [each for each in four if each not in (ava, partner)]
            counted([ava, rivals[0], partner, rivals[1]], winners=[side])
    best = [(each.partner, each.wins, each.played) for each in reading.best_partners(ava.pk)]
    assert best == [(cy, 2, 3), (di, 1, 1), (bo, 1, 2)]


def test_a_damaged_log_holds_up_nothing(four, caplog):
    table = finished(four)
    LogEntry.objects.create(table_id=table.id, number=0, since_began=0, actor="table", text="?")
    counted(four)
    assert figures(four[0], "played") == [(2,)]
    assert "does not replay" in caplog.text


def test_a_match_that_cannot_be_counted_waits_for_a_restart_and_holds_up_no_other(four, caplog):
    broken = finished(four)
    Result.objects.filter(pk=broken.pk).update(sides=[0, 1, 0])
    counted(four)
    counted(four)
    assert figures(four[0], "played") == [(2,)]
    assert caplog.text.count("is set aside") == 1
    Result.objects.filter(pk=broken.pk).update(sides=[0, 1, 0, 1])
    results._set_aside.clear()
    counting.catch_up()
    assert figures(four[0], "played") == [(3,)]


def test_an_achievement_is_awarded_and_announced_once(four, monkeypatch):
    monkeypatch.setattr(awards.notices, "send", sent := Mock())
    tables = [counted(four, "turbo", "turbo") for _ in range(4)]
    won = {"first-match", "first-win", "turbo-match", "turbo-win", "turbo-streak"}
    assert (held(four[0]), held(four[1])) == (won, {"first-match", "turbo-match"})
    told = [each.kwargs["key"] for each in sent.call_args_list if each.args[0] == [four[0].pk]]
    assert sorted(told) == sorted(won)
    [third] = awards.earned_in(tables[2].id, four[0].pk)
    assert third.achievement.key == "turbo-streak"
    shown = awards.progress(four[0].pk, reading.tallies(four[0].pk))
    assert {each.achievement.key: each.progress for each in shown}["turbo-wins"] == 4
    with pytest.raises(IntegrityError):
        Award.objects.create(player=four[0], key="first-win")


def test_every_achievement_can_be_reached_and_turbos_only_in_turbo():
    kinds = dict.fromkeys(["sneaky", "konkan", "konkan-10", "hand", "chinchon"], 1)
    great = dict.fromkeys(["played", "wins", "best_streak", "steals", "best_opening"], 120)
    great |= {"finishes": kinds, "most_finishes": 3, "against_bots": False}
    others = [Tally(mode=key, rules=key, **great) for key in ("ranked", *"abcd")]
    turbo = {key for key in ACHIEVEMENTS if key.startswith("turbo")}
    assert set(awards.reached(others)) == set(ACHIEVEMENTS) - turbo
    assert set(awards.reached([Tally(mode="turbo", **great)])) > turbo
    assert awards.reached([]) == []


def everything(players):
    """Comparable between two sets of players who sat alike."""
    names = ("mode", "played", "wins", "draws", "streak", "best_streak")
    return [
        (
            sorted(figures(player, *names)),
            [(each.played, each.wins) for each in reading.best_partners(player.pk)],
            held(player),
        )
        for player in players
    ]


@pytest.mark.parametrize("seed", range(2))
def test_a_void_leaves_the_figures_as_if_the_match_had_never_been(four, seed):
    chance, twins, voided = random.Random(seed), new_players(4), []
    for _ in range(8):
        mode, winners = chance.choice(["quick", "turbo"]), chance.choice([[0], [0], [1], []])
        table = counted(four, mode, mode, winners=winners)
        if chance.random() < 0.5:
            voided.append(table.id)
        else:
            counted(twins, mode, mode, winners=winners)
    assert everything(four) != everything(twins)
    for table_id in voided * 2:
        counting.void(table_id)
    assert everything(four) == everything(twins)
    history = reading.history(four[0].pk, None).matches
    assert {each.line.table_id for each in history if each.voided} == set(voided)


def test_a_void_that_comes_before_the_count(four):
    counting.void(finished(four).id)
    counting.catch_up()
    assert everything(four) == [([], [], set())] * 4


@pytest.mark.django_db(transaction=True)
def test_workers_and_a_void_at_once(four):
    tables = [finished(four) for _ in range(4)]
    at_once(counting.catch_up, counting.catch_up, partial(counting.void, tables[1].id))
    counting.catch_up()
    assert figures(four[0], "played", "streak") == [(3, 3)]
    assert set(Partnership.objects.values_list("played", flat=True)) == {3}
