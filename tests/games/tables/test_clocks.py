"""The sweep, with time in the test's hands."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from accounts.models import Player
from games.engine.sitting import IDLE_MS
from games.tables import clocks, log, records, services
from games.tables.models import LogEntry, Pulse, Result, Table
from games.tables.seating import AlreadySeated, live_table, start_table
from tests.games.tables.positions import LAST_MOVE, POSITION

pytestmark = pytest.mark.django_db


def test_clock_race_only_a_current_expired_deadline_acts(world):
    world.start()
    world.wait(14_999)
    assert (world.log(), world.view()["ms"]) == ([], 1)
    world.move("draw")
    world.wait(29_999)
    assert world.log() == [("player", "draw")]
    world.wait(1)
    assert world.log() == [("player", "draw"), ("clock", "timeout")]
    assert (world.view()["turn"], world.view()["ms"]) == (1, 15_000)


def test_a_move_that_arrives_before_the_sweep_counts(world):
    world.start()
    world.wait(14_900)
    world.now += 500
    world.move("take")
    world.wait(0)
    assert world.log() == [("player", "take")]


def test_a_deadline_waits_for_a_pulse_that_came_after_it(world):
    world.start()
    world.wait(14_900)
    world.wait(500, web=False)
    assert world.log() == []


@pytest.mark.parametrize(("outage_ms", "restarted"), [(60_000, False), (500, True)])
def test_an_outage_extends_the_deadline_and_changes_no_seq(world, outage_ms, restarted):
    world.start()
    world.wait(14_900)
    world.wait(outage_ms, web=False)
    world.pulse(interrupted=restarted)
    world.wait(0)
    assert world.log() == [("table", "extend")]
    assert (world.view()["seq"], world.view()["ms"]) == (1, 15_000)


def test_nothing_happens_before_any_web_process_has_run(world):
    world.start()
    Pulse.objects.all().delete()
    world.wait(20_000, web=False)
    assert world.log() == []


def test_the_next_round_starts_after_five_seconds(world):
    world.start(position=LAST_MOVE | {"round": 1})
    world.move("discard R1")
    world.wait(4999)
    assert (world.view()["phase"], world.view()["turn"]) == ("scored", None)
    world.wait(1)
    assert (world.view()["round"], world.view()["turn"]) == (2, 0)


def test_bots_move_at_a_human_pace(world):
    world.start(people=1)
    world.move("draw")
    world.move("discard B1")
    world.wait(599)
    assert len(world.log()) == 2
    world.wait(1)
    assert world.log()[2:] == [("bot", "draw")]


@pytest.mark.parametrize(("stakes", "move"), [(True, "timeout"), (False, "draw")])
def test_where_rank_is_at_stake_the_bot_that_sits_in_only_draws_and_throws(world, stakes, move):
    world.start(people=1, stakes=stakes)
    world.wait(45_000)
    assert world.view()["status"][0] == "away"
    while world.view()["turn"] != 0:
        world.wait(600)
    world.wait(600)
    assert world.log()[-1] == ("bot", move)


def test_a_bot_that_fails_plays_the_most_harmless_move(world, monkeypatch):
    monkeypatch.setattr(clocks, "move_in", lambda match, level: "discard Y13")
    world.start(people=1, position=POSITION | {"turn": 1})
    world.wait(600)
    assert world.log() == [("bot", "timeout")]


def test_a_table_with_no_clock_ends_after_an_idle_hour_but_not_after_an_outage(world):
    world.start(clock={})
    world.now += 2 * IDLE_MS
    world.wait(0)
    assert (world.log(), world.view()["ms"]) == ([("table", "extend")], None)
    world.now += IDLE_MS
    Pulse.objects.update(until_ms=world.now)
    world.wait(0)
    assert (world.log()[-1], world.view()["over"]) == (("table", "expire"), True)


def test_a_compacted_match_reads_the_same_and_takes_no_more_entries(world):
    world.start(position=LAST_MOVE)
    with services.opened(world.table) as replica:
        late = replica.row(replica.entry(0, "clock", "timeout"))._replace(number=1)
    world.move("discard R1")
    before = world.view(), records.record_of(Table.objects.get(id=world.table))
    records.compact()
    assert LogEntry.objects.exists()

    Result.objects.update(ended_at=Result.objects.get().ended_at - timedelta(minutes=2))
    records.compact()
    services._cached.cache_clear()
    assert (world.view(), records.record_of(Table.objects.get(id=world.table))) == before
    assert not log.append(late)
    assert not LogEntry.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_seats_of_racing_starts_that_share_a_player_one_succeeds():
    shared, *others = [Player.objects.create_guest() for _ in range(7)]

    def start(other):
        try:
            return start_table(mode="quick", rules="quick", players=[other, shared]).id
        except AlreadySeated:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(len(others)) as pool:
        (started,) = filter(None, pool.map(start, others))
    assert live_table(shared) == Table.objects.get().id == started


def test_two_seats_nobody_plays_themselves():
    player = Player.objects.create_guest()
    with pytest.raises(AlreadySeated):
        start_table(mode="quick", rules="quick", players=[player, player])
