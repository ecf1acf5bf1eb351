"""Which match is reviewed next."""

from collections import namedtuple

import psutil
import pytest

from games.tables import reviews
from games.tables.models import Review
from tests.games.tables.positions import LAST_MOVE

pytestmark = pytest.mark.django_db

Shares = namedtuple("Shares", "user system nice idle")


def ended(world):
    world.start(position=LAST_MOVE)
    world.move("discard R1")
    return world.table


def test_those_asked_for_come_first_and_then_the_latest(world):
    first, second, third, fourth = (ended(world) for _ in range(4))
    for table in (second, first, second):
        world.now += 1
        reviews.ask_for(table)
    for table in (second, first, fourth, third):
        assert not Review.objects.get(table=table).done
        reviews.advance()
        assert Review.objects.get(table=table).done


@pytest.mark.parametrize(("busy", "unasked"), [(10, True), (20, False)])
def test_a_busy_machine_reviews_only_what_is_asked_for(world, monkeypatch, busy, unasked):
    shares = Shares(user=busy / 2, system=busy / 2, nice=45 - busy, idle=5)
    monkeypatch.setattr(psutil, "cpu_times_percent", lambda: shares)
    table = ended(world)
    assert reviews.any_due() == unasked
    reviews.ask_for(table)
    assert reviews.any_due()
