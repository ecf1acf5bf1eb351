from collections import Counter
from datetime import timedelta
from functools import partial

import pytest

from accounts.api import Problem
from accounts.models import Role
from games.tables import seating
from games.tables.models import Seat, Table
from tests.accounts.callers import staff
from tests.matchmaking.matches import at_once
from tests.tournaments.events import (
    announced,
    drawn,
    end,
    everyone_comes,
    fill,
    many_players,
    on,
    places,
    play_out,
    prize_winners,
    shift,
    started,
    tick,
    told,
    win,
)
from tournaments import entering, rulings, running, tasks
from tournaments.formats.bouts import Key
from tournaments.models import Event, Member

pytestmark = pytest.mark.django_db(transaction=True)


def refused(job, kind=Problem):
    try:
        job()
    except kind:
        return True
    return False


def test_of_fifty_teams_that_race_for_the_last_place_one_gets_it():
    event, players = announced(max_sides=4), many_players(100)
    fill(event, 3)
    jobs = []
    for captain, partner in zip(players[::2], players[1::2], strict=True):
        entering.enter(event.pk, captain, [partner.name])
        jobs.append(
            partial(entering.accept, event.pk, partner, Member.objects.get(player=partner).entry_id)
        )
    at_once(*jobs)
    assert Counter(event.entries.values_list("status", flat=True)) == {"in": 4, "waiting": 49}


@pytest.mark.parametrize("format", ["single", "double", "swiss"])
def test_tasks_that_run_at_once_give_the_bracket_that_one_gives(format):
    calm = play_out(started(5, format=format, rules="conquian")[0], max)
    tables = Table.objects.count()
    event = announced(format=format, rules="conquian", repeat="daily")
    sides = fill(event, 5)
    shift(event, timedelta(hours=1))
    while at_once(*[tasks.advance] * 3) and (matches := on(event)):
        for match in filter(lambda match: match.table_id, matches):
            everyone_comes(match)
            end(match, max(match.seeds))
    assert (drawn(event), places(event)) == (drawn(calm), places(calm))
    assert prize_winners(event) == prize_winners(calm)
    assert (Table.objects.count(), Event.objects.count()) == (2 * tables, 3)
    assert told(sides[places(event)[0] - 1][0]) == ["finished", "prize"]


def test_a_player_who_starts_a_game_as_their_match_is_called_has_one_seat():
    for _ in range(3):
        event = announced(rules="conquian")
        (ava,), _ = fill(event, 2)
        shift(event, timedelta(hours=1))
        running.step(event.pk)
        quick = partial(
            seating.start_table, mode="quick", rules="conquian", players=[ava, "regular"]
        )
        lost, _ = at_once(partial(refused, quick, seating.AlreadySeated), tasks.advance)
        assert Seat.objects.filter(player=ava).count() == 1
        assert lost == bool(on(event)[0].table_id)


def test_a_correction_that_races_the_next_match_is_whole_or_absent():
    organiser, (event, _) = staff(Role.ORGANISER), started(4, rules="conquian")
    (match,) = on(win(event, 1))
    everyone_comes(match)
    end(match, 2)
    body = {"match": Key("main", 1, 0), "winner": 4, "reason": "Misreported"}
    correct = partial(rulings.correct, event.pk, organiser, **body)
    too_late, _ = at_once(partial(refused, correct), tasks.advance)
    winner, bouts = 1 if too_late else 4, drawn(tick(event))
    assert (bouts["main-1-1"][2], bouts["main-2-1"][0], bouts["third-1-1"][0]) == (
        winner,
        winner,
        5 - winner,
    )
