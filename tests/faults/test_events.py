"""`kill -9` of the worker, the beat and the broker, in mid-event."""

from datetime import timedelta

import pytest
from django.db import transaction

from games.tables.models import Seat
from tests.faults.test_kills import outage, somebody_waits
from tests.matchmaking.matches import at_once
from tests.support.server import eventually
from tests.tournaments.events import (
    announced,
    drawn,
    end,
    everyone_comes,
    fill,
    on,
    places,
    prize_winners,
    shift,
    statuses,
    told,
)
from tournaments.models import Event, Prize

pytestmark = pytest.mark.usefixtures("server_db")


def at_their_tables(event):
    return eventually(lambda: (found := on(event)) and all(m.table_id for m in found) and found)


def finish(matches):
    for match in matches:
        everyone_comes(match)
        end(match, max(match.seeds))


def test_an_event_comes_out_the_same_whatever_is_killed(server):
    event = announced(rules="conquian", grace_seconds=1800)
    sides = fill(event, 8)
    with outage(server, "valkey"):
        shift(event, timedelta(hours=1))
    for part in ("chores", "beat"):
        matches = at_their_tables(event)
        with outage(server, part):
            finish(matches)
        eventually(lambda matches=matches: set(on(event)).isdisjoint(matches))

    finals = at_their_tables(event)
    # The worker dies in mid-transaction, with the places written and the prizes not yet.
    with transaction.atomic():
        list(Prize.objects.filter(event=event).select_for_update())
        at_once(lambda: finish(finals))
        eventually(somebody_waits)
        with outage(server, "chores"):
            assert places(event) == []
    eventually(Event.objects.filter(pk=event.pk, stage="finished").exists)

    assert drawn(event)["main-3-1"] == (8, 7, 8)
    assert (places(event), statuses(event)) == ([8, 7, 6, 5, 1, 2, 3, 4], {})
    assert prize_winners(event) == [8, 7, 6]
    # The stats may or may not have counted the matches by now.
    from_the_event = [kind for kind in told(sides[7][0]) if kind != "stats.achievement"]
    assert from_the_event == ["finished", "prize"]
    assert Seat.objects.filter(player=sides[7][0]).count() == 3
