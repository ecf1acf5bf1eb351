"""Under overload, new matches are turned away and live ones go on."""

import asyncio
import itertools

import pytest

from games.tables import clocks, seating, writer
from tests.games.tables.world import World


@pytest.mark.django_db
def test_late_clocks_turn_new_matches_away_for_a_while(monkeypatch):
    monkeypatch.setattr(clocks, "CROWD", 1)
    world = World(monkeypatch)
    world.start(clock={"draw": 1, "throw": 60})
    # The players can reach us, but no sweep comes.
    for _ in range(2 + clocks.LATE_MS // 1000):
        world.now += 1000
        world.pulse()
    clocks.sweep()
    with pytest.raises(seating.Draining) as refused:
        seating.start_table(mode="quick", rules="quick", players=["regular"] * 4)
    assert (refused.value.status_code, refused.value.code) == (503, "busy")
    assert world.log() == [("clock", "timeout")]
    view = world.view()
    world.move(f"discard {view['hand'].split()[0]}")
    assert world.view()["seq"] == view["seq"] + 1
    world.wait(seating.RESPITE_MS)
    seating.check_open()


@pytest.mark.parametrize(
    ("tables", "late_s", "is_overloaded"),
    [(writer.BUSY_TABLES, 1, True), (writer.BUSY_TABLES, 0, False), (1, 1, False)],
)
def test_a_web_process_is_overloaded_when_it_is_both_busy_and_late(
    monkeypatch, tables, late_s, is_overloaded
):
    pulses = itertools.count()
    monkeypatch.setattr(writer, "PULSE_S", 0)
    monkeypatch.setattr(writer.pulse, "interrupted", asyncio.Event())
    writing = writer.Writer()

    async def beat():
        writing._moving, writing._waits = set(range(tables)), [0, 2 * late_s]
        writing.traffic = tables
        if next(pulses) >= writer.LATE_PULSES:
            raise EOFError

    monkeypatch.setattr(writing, "_beat", beat)
    with pytest.raises(EOFError):
        asyncio.run(writing.pulse())
    assert writing.is_overloaded == is_overloaded


@pytest.mark.parametrize(("a_second", "step_ms"), [(160, 18), (1250, 16), (50_000, 12)])
def test_commits_come_closer_together_as_moves_do_but_within_bounds(a_second, step_ms):
    assert 1000 * writer._step_for(a_second * writer.PULSE_S) == pytest.approx(step_ms)
