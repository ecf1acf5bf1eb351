from contextlib import suppress
from functools import partial

import pytest

from accounts.api import Problem
from accounts.models import Player
from games.tables.models import Seat, Table
from games.tables.seating import live_table, start_table
from matchmaking import checks, polling, queues, tasks, waves
from matchmaking.models import Standing, Ticket, Unrated
from matchmaking.modes import QUICK, RANKED
from tests.accounts.callers import call, new_players, refusal
from tests.matchmaking.matches import at_once, end, queued, time_passes

pytestmark = pytest.mark.django_db


def seated():
    return [seat.player or seat.bot for seat in Seat.objects.order_by("table", "number")]


def test_four_who_ask_for_ranked_meet_at_one_table():
    players = new_players(4)
    for waiting, player in enumerate(players, 1):
        tasks.pair()
        answer = call("POST", "queue", player, mode="ranked")
        assert (answer.json()["mode"], answer.json()["waiting"]) == ("ranked", waiting)
    tasks.pair()
    assert [polling.poll(player)["queue"]["state"] for player in players[:3]] == ["ready"] * 3
    assert polling.poll(players[3])["table"]
    table = Unrated.objects.get().table
    assert (table.mode, table.settings["rules"], table.settings["stakes"]) == ("ranked", "erbil", 1)
    for player in players:
        me = call("GET", "me", player).json()
        assert (me["table"], me["queue"]) == (table.id, None)
        assert refusal(call("POST", "queue", player, mode="quick")) == (409, "seated")
    assert not Ticket.objects.exists()


def test_ranked_takes_no_guest_and_no_bot():
    assert refusal(call("POST", "queue", Player.objects.create_guest(), mode="ranked")) == (
        403,
        "guest",
    )
    queued(3)
    time_passes(3600)
    tasks.pair()
    assert (seated(), Ticket.objects.count()) == ([], 3)


def test_ranked_pairs_by_hidden_skill():
    players = new_players(4)
    for player, skill in zip(players, (5, 45, 20, 30), strict=True):
        Standing.objects.create(player=player, skill=skill)
        queues.join(player, RANKED)
    Ticket.objects.update(ready=True)
    tasks.pair()
    assert seated() == []
    time_passes(90)
    tasks.pair()
    assert set(seated()[::2]) == set(players[:2])


def test_quick_play_fills_with_bots_and_is_not_rated():
    [player] = queued(1, QUICK)
    time_passes(3)
    tasks.pair()
    assert seated() == [player, "regular", "regular", "regular"]
    assert Table.objects.get().settings["rules"] == "quick"
    assert not Unrated.objects.exists()


@pytest.mark.parametrize("body", [{}, {"mode": "chess"}, {"mode": None}, {"mode": ["quick"]}])
def test_a_bad_mode_leaves_the_ticket_alone(body):
    [player] = queued(1)
    answer = call("POST", "queue", player, **body)
    assert refusal(answer) == (400, "invalid")
    assert answer.json()["message"].startswith("mode: ")
    assert Ticket.objects.get().mode == "ranked"


def test_asking_again_keeps_ones_place_and_another_mode_does_not():
    [player] = queued(1)
    since = Ticket.objects.get().joined_at
    queues.join(player, RANKED)
    assert Ticket.objects.get().joined_at == since
    queues.join(player, QUICK)
    assert Ticket.objects.get(mode="quick").joined_at > since
    assert [call("DELETE", "queue", player).status_code for _ in range(2)] == [204, 204]
    assert not Ticket.objects.exists()


def test_a_ticket_lasts_ten_seconds_from_a_poll_that_wrote_nothing():
    [player] = queued(1)
    for seconds in (0.5, 10, 10):
        time_passes(seconds, polling=[])
        assert polling.poll(player)["queue"]


def test_the_same_four_programs_polling_slowly_play_their_placements():
    players, points = new_players(4), None
    for _ in range(7):
        for player in players:
            call("POST", "queue", player, mode="ranked")
        for _ in range(8):
            tasks.pair()
            time_passes(10, polling=[])
            if [polling.poll(player)["table"] for player in players][-1]:
                break
        side = Seat.objects.get(player=players[0], live=True).number % 2
        end(Unrated.objects.get().table, winners=[side])
        tasks.rate()
        before, points = points, call("GET", "me", players[0]).json()["ranked"]["points"]
        assert before is None or points >= before
    assert {polling.poll(player)["ranked"]["placements_left"] for player in players} == {0}
    assert points > 1000


def test_a_wave_starts_any_number_of_tables_in_the_same_queries(django_assert_max_num_queries):
    queued(40)
    with django_assert_max_num_queries(24):
        tasks.pair()
    assert Unrated.objects.count() == 10


def test_polling_keeps_a_ticket_alive_but_does_not_revive_one():
    [player] = queued(1)
    for _ in range(3):
        time_passes(6, polling=[])
        assert call("GET", "me", player).json()["queue"]["waiting"] == 1
    time_passes(11, polling=[])
    assert call("GET", "me", player).json()["queue"] is None
    assert queues.lengths() == {}


DROPS = {
    "lapses": lambda gone, others: time_passes(11, polling=others),
    "cancels": lambda gone, others: queues.leave(gone),
    "changes mode": lambda gone, others: queues.join(gone, QUICK),
    "sits elsewhere": lambda gone, others: start_table(
        mode="quick", rules="quick", players=[gone, *["regular"] * 3]
    ),
}


@pytest.mark.parametrize("during_the_wave", [False, True])
@pytest.mark.parametrize("drop", DROPS)
def test_stale_ticket_the_other_three_keep_their_place(monkeypatch, drop, during_the_wave):
    gone, *others = queued(4)
    with monkeypatch.context() as patch:
        if during_the_wave:
            claim = waves._claim
            patch.setattr(waves, "_claim", lambda *plan: (DROPS[drop](gone, others), claim(*plan)))
        else:
            DROPS[drop](gone, others)
        tasks.pair()
    assert not Table.objects.filter(mode="ranked").exists()
    tasks.pair()
    [late] = queued(1)
    tasks.pair()
    checks.answer_for([player.pk for player in others])
    tasks.pair()
    assert {seat.player for seat in Unrated.objects.get().table.seats.all()} == {*others, late}


@pytest.mark.django_db(transaction=True)
def test_two_seats_devices_and_waves_racing_give_each_player_one_seat():
    def device(player):
        for _ in range(3):
            with suppress(Problem):
                queues.join(player, RANKED)
                waves.answer(player.pk)

    for _ in range(4):
        players = queued(4) + new_players(4)
        at_once(*[partial(device, player) for player in players * 2], *[tasks.pair] * 4)
        assert not Ticket.objects.filter(player__seats__live=True).exists()
        for _ in range(3):
            tasks.pair()
            checks.answer_for([player.pk for player in players])
        tasks.pair()
        assert Seat.objects.filter(player__in=players).count() == 8
        assert len({live_table(player) for player in players}) == 2
    assert (Table.objects.count(), Unrated.objects.count(), Ticket.objects.count()) == (8, 8, 0)
