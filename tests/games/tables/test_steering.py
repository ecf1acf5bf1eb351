"""What staff, bans and maintenance do to a table, and what its result's readers get."""

from unittest.mock import Mock

import msgspec
import pytest
from django.db import OperationalError, transaction

from accounts.models import Player
from games.engine.record import verify
from games.engine.refusal import Refusal
from games.engine.sitting import IDLE_MS
from games.rules import find
from games.tables import clocks, log, records, results, seating, services, steering
from games.tables.models import Result, Seat, Table
from tests.games.tables.positions import LAST_MOVE, POSITION
from tests.matchmaking.matches import at_once

pytestmark = pytest.mark.django_db


def player_at(world, seat):
    return Seat.objects.get(table=world.table, number=seat).player_id


def verified(table_id):
    record = records.record_of(Table.objects.get(pk=table_id))
    return verify(find, msgspec.json.decode(msgspec.json.encode(record)))


def test_a_paused_table_takes_no_move_and_no_timeout_and_resumes_with_a_whole_clock(world):
    world.start()
    world.wait(10_000)
    assert steering.pause(world.table)
    assert not steering.pause(world.table)
    world.wait(20_000)
    with pytest.raises(Refusal, match="paused"):
        world.move("draw")
    assert (world.view()["paused"], world.view()["ms"]) == (True, None)
    assert steering.resume(world.table)
    assert world.view()["ms"] == 15_000
    world.move("draw")
    assert world.log() == [("table", "pause"), ("table", "resume"), ("player", "draw")]


def test_bots_wait_out_a_pause_which_ends_by_itself(world):
    world.start(people=1, position=POSITION | {"turn": 1})
    steering.pause(world.table)
    world.wait(3000)
    assert world.log()[-1] == ("table", "pause")
    world.now += IDLE_MS
    world.wait(3000)
    assert ("table", "resume") in world.log()
    assert world.log()[-1][0] == "bot"


def test_an_aborted_match_frees_its_seats_counts_for_nothing_and_verifies(world):
    world.start(stakes=True)
    steering.pause(world.table)
    assert steering.abort(world.table)
    assert not steering.abort(world.table)
    result = Result.objects.get()
    assert (result.aborted, result.winners, result.left) == (True, [], [])
    assert not Seat.objects.filter(live=True).exists()
    assert world.view().items() >= {"aborted": True, "over": True, "paused": False}.items()
    assert verified(world.table).winners == []


@pytest.mark.parametrize(("totals", "behind"), [([0, 50], True), ([50, 0], False), ([7, 7], False)])
def test_leaving_notes_at_once_whether_that_side_was_behind(world, totals, behind):
    world.start(position=POSITION | {"totals": totals}, stakes=True)
    assert steering.remove(player_at(world, 2))
    left = Seat.objects.exclude(left_ms=None).values_list("number", "live", "left_behind")
    assert list(left) == [(2, False, behind)]
    assert not world.view()["over"]


@pytest.mark.parametrize(
    ("settings", "called_off"),
    [({"stakes": True}, True), ({}, False), ({"stakes": True, "decisive": True}, False)],
)
def test_quitting_before_the_deal_calls_off_only_a_ranked_match(world, settings, called_off):
    players = [Player.objects.create_guest() for _ in range(4)]
    seating.start_table(mode="ranked", rules="erbil", players=players, **settings)
    steering.remove(players[1].pk)
    assert list(Result.objects.values_list("aborted", "left")) == [(True, [1])] * called_off


@pytest.mark.django_db(transaction=True)
def test_an_abort_that_is_rolled_back_leaves_the_table_playing(world):
    world.start()
    with transaction.atomic():
        steering.abort(world.table)
        transaction.set_rollback(True)
    world.move("draw")
    assert [entry.text for entry in log.whole(world.table)] == ["deal", "draw"]


def test_while_draining_live_tables_go_on_and_none_starts(world):
    world.start()
    seating.set_draining(True)
    with pytest.raises(seating.Draining):
        world.start()
    world.move("draw")
    seating.set_draining(False)
    world.start()
    assert Table.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_each_reader_gets_each_result_once_though_workers_race_and_fail(world):
    tables = []
    for _ in range(3):
        world.start(position=LAST_MOVE)
        steering.abort(world.table)
        tables.append(world.table)
    with pytest.raises(OperationalError):
        results.read("stats", Mock(side_effect=OperationalError))
    got = []
    at_once(*[lambda: results.read("stats", lambda result: got.append(result.pk))] * 4)
    assert got == tables
    assert results.read("fairplay", lambda result: None) == 3


@pytest.mark.django_db(transaction=True)
def test_a_finished_table_forgets_the_name_of_a_deleted_player(world):
    world.start()
    steering.abort(world.table)
    Player.objects.get(pk=player_at(world, 0)).delete()
    assert services.view(world.table, None)["players"][0]["name"] == "Anonymous"


def test_when_the_bots_fall_behind_new_matches_wait_until_they_have_caught_up(world, monkeypatch):
    monkeypatch.setattr(clocks, "CROWD", 2)
    for _ in range(2):
        world.start(people=0, position=None)
    with monkeypatch.context() as stalled:
        stalled.setattr(clocks, "think", lambda tables: None)
        world.wait(clocks.BOTS_LATE_MS + 2000)
    with pytest.raises(seating.Draining, match="full"):
        world.start()
    assert not seating.is_draining()
    before = len(world.log())
    world.wait(seating.RESPITE_MS + 1000)
    assert len(world.log()) > before
    world.start()


def test_a_pause_before_the_deal_takes_nothing_from_the_time_to_come(world):
    world.start(gather_ms=60_000)
    steering.pause(world.table)
    steering.resume(world.table)
    assert (world.view()["phase"], world.view()["ms"]) == ("dealing", 60_000)


def test_a_table_that_takes_no_more_entries_is_not_tried_for_ever(world):
    world.start()
    Table.objects.update(live=False)
    assert not steering.pause(world.table)


def test_two_readers_of_one_log_each_get_what_they_lack(world):
    world.start()
    world.move("draw")
    asked = [(world.table, known) for known in range(3)]
    found, whole = log.read_each(set(asked)), log.whole(world.table)
    assert [found[each] for each in asked] == [whole, whole[1:], []]
