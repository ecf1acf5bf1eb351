"""The sweep among many tables."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.tables import agenda, clocks, log, services
from games.tables.models import LogEntry
from tests.games.tables.positions import POSITION

pytestmark = pytest.mark.django_db


def several(world, count, **settings):
    return [(world.start(**settings), world.table)[1] for _ in range(count)]


def last(table):
    return LogEntry.objects.filter(table_id=table).latest("number")


@pytest.mark.parametrize("seconds", [0.5, agenda.AHEAD_MS / 1000, 5.5])
@pytest.mark.parametrize("since_survey", [0, 250, agenda.AHEAD_MS - 250])
def test_a_clock_fires_on_time_whenever_the_last_survey_was(
    world, monkeypatch, seconds, since_survey
):
    world.start(clock={"draw": 60, "throw": seconds})
    monkeypatch.setattr(clocks, "_agenda", agenda.Agenda())
    world.wait(0)
    world.wait(since_survey)
    world.move("draw")
    world.wait(int(1000 * seconds) - 1)
    assert world.log() == [("player", "draw")]
    world.wait(1)
    assert world.log()[-1] == ("clock", "timeout")


def test_most_sweeps_make_no_survey(world, monkeypatch):
    world.start()
    surveys = []
    monkeypatch.setattr(agenda, "survey", lambda *_: surveys.append(world.now) or [])
    world.wait(3 * agenda.AHEAD_MS)
    assert len(surveys) == 3


def test_the_sweep_hands_over_bots_tables_without_reading_their_logs(world):
    tables = several(world, 3, people=1, position=POSITION | {"turn": 1}, bot_ms=9000)
    for _ in range(9):
        world.now += 1000
        world.pulse()
    with CaptureQueriesContext(connection) as queries:
        assert clocks.sweep() == tables
    assert not any("since_began" in query["sql"] for query in queries)


@pytest.mark.parametrize("clock", [{"draw": 15, "throw": 30}, {}])
def test_an_extension_is_due_when_the_engine_says(world, clock):
    world.start(clock=clock)
    for move in ("draw", "discard B1"):
        world.wait(700)
        world.move(move)
        world.wait(5000, web=False)
        world.wait(0)
        stored = last(world.table)
        with services.opened(world.table) as replica:
            row = replica.row(log.whole(world.table)[-1])
        assert (stored.text, stored.number) == ("extend", row.number)
        assert (stored.clock_since_ms, stored.due_ms) == (row.clock_since_ms, row.due_ms)


def test_after_an_outage_clocks_are_renewed_a_few_at_a_time_but_none_runs_out(world, monkeypatch):
    monkeypatch.setattr(clocks, "EXTENDED_AT_ONCE", 1)
    monkeypatch.setattr(agenda, "MORE_CUT_OFF", 1)
    tables = several(world, 2, clock={"draw": 10}) + several(world, 2, clock={"draw": 60})
    world.now += 10_000
    world.pulse()
    for renewed in (1, 2, 3, 3):
        clocks.sweep()
        texts = [last(table).text for table in tables]
        assert texts == ["extend"] * renewed + ["deal"] * (4 - renewed)
    world.wait(agenda.AHEAD_MS)
    assert last(tables[-1]).text == "extend"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("actor", ["table", "nobody"])
def test_a_log_that_cannot_be_read_or_replayed_stops_no_other_in_its_batch(world, actor):
    tables = sorted(several(world, 3, clock={"draw": 10}))
    stored = last(tables[1])
    stored.number, stored.actor, stored.text = stored.number + 1, actor, "?"
    stored.save(force_insert=True)
    world.wait(10_000)
    assert [last(table).text for table in tables] == ["timeout", "?", "timeout"]


@pytest.mark.django_db(transaction=True)
def test_a_table_that_loses_its_race_leaves_the_rest_of_its_batch_written(world):
    raced, other = several(world, 2)

    def propose(replica):
        if replica.id == raced:
            rival = replica.row(replica.entry(0, "player", "take"))
            assert log.append(rival._replace(number=replica.sitting.length))
        return replica.entry(0, "player", "draw")

    assert services.submit_each([raced, other], propose) == {other}
    for table, text in ((raced, "take"), (other, "draw")):
        with services.opened(table) as replica:
            assert replica.sitting.has_played(0, 1, text)
