"""Ready checks, duos, practice, estimates, cooldowns and sanctions."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.api import Problem
from accounts.models import Player
from games.tables import seating, steering
from games.tables.models import Drain, Result, Seat, Table, now_ms
from games.tables.seating import AlreadySeated, live_table, start_table
from matchmaking import checks, cooldowns, ladder, ledger, polling, queues, tasks
from matchmaking.models import LedgerEntry, Ticket, Unrated, Wait
from matchmaking.modes import QUICK, RANKED
from social import barriers, notices
from tests.accounts.callers import call, new_players, refusal
from tests.games.tables.world import World
from tests.matchmaking.matches import at_once, friends_pair, queued, queued_duo, rated, time_passes
from tests.support.tables import start_paired

pytestmark = pytest.mark.django_db


def ticket(player):
    return call("GET", "queue", player).json()


def sides():
    seats = [seat.player for seat in Unrated.objects.get().table.seats.order_by("number")]
    return {frozenset(seats[::2]), frozenset(seats[1::2])}


def all_answer():
    tasks.pair()
    checks.answer_for(list(Ticket.objects.values_list("player", flat=True)))
    tasks.pair()


def test_no_deal_until_all_four_are_ready():
    players = queued(4, ready=False)
    assert refusal(call("POST", "queue/ready", players[0])) == (409, "no_check")
    tasks.pair()
    for player in players:
        tasks.pair()
        assert not Table.objects.exists()
        call("POST", "queue", player, mode="ranked")
        assert (ticket(player)["state"], ticket(player)["answer_s"] <= 15) == ("check", True)
        assert call("POST", "queue/ready", player).status_code == 204
        assert player is players[3] or ticket(player)["state"] == "ready"
    assert Seat.objects.count() == ladder.waits(timezone.now() - timedelta(1))["ranked"].count == 4
    assert refusal(call("GET", "queue", players[0])) == (404, "not_queued")


DROPS = {
    "misses it": lambda gone, others: time_passes(16),
    "declines": lambda gone, others: queues.leave(gone),
    "answers, then closes the tab": lambda gone, others: (
        checks.answer(gone.pk),
        time_passes(11, polling=others),
    ),
    "changes mode": lambda gone, others: (queues.join(gone, QUICK), queues.leave(gone)),
    "is banned": lambda gone, others: (
        checks.answer(gone.pk),
        Player.objects.filter(pk=gone.pk).update(banned_until=timezone.now() + timedelta(1)),
    ),
}


@pytest.mark.parametrize("drop", DROPS)
def test_stale_ticket_in_a_ready_check_the_other_three_keep_their_places(drop):
    gone, *others = queued(4, ready=False)
    time_passes(5)
    tasks.pair()
    checks.answer_for([player.pk for player in others])
    DROPS[drop](gone, others)
    late = queued(2, ready=False)
    places = dict(Ticket.objects.exclude(player=gone).values_list("player", "joined_at"))
    tasks.pair()
    tasks.pair()
    assert dict(Ticket.objects.values_list("player", "joined_at")) == places
    assert not Ticket.objects.filter(ready=True).exists()
    all_answer()
    assert set().union(*sides()) == {*others, late[0]}


def test_a_duo_is_invited_waits_together_and_plays_as_one_side(client):
    one, other = friends_pair()
    client.force_login(one)
    assert other.name in client.get("/duo").text
    assert client.post("/duo", {"friend": other.name.upper()}).url.endswith(f"?with={other.name}")
    invitation = notices.of(other.pk).get(kind="matchmaking.duo")
    assert (one.name in notices.worded(invitation), one.name in invitation.url) == (True, True)
    time_passes(80)
    strangers = queued(3)
    tasks.pair()
    assert (ticket(one)["state"], Ticket.objects.exclude(party=None).count()) == ("inviting", 0)
    queues.leave(strangers.pop())

    answer = call("POST", "queue", other, mode="ranked", partner=one.name).json()
    assert (answer["state"], answer["partner"], answer["waiting"]) == ("searching", one.name, 4)
    assert ticket(one)["waited_s"] < 80
    assert not notices.of(other.pk).filter(kind="matchmaking.duo").exists()
    time_passes(15)
    all_answer()
    assert sides() == {frozenset((one, other)), frozenset(strangers)}
    assert Unrated.objects.get().duos == [Seat.objects.get(player=one).number % 2]


def test_stale_ticket_a_partner_keeps_their_place_and_may_go_on_alone():
    (one, other), rivals = queued_duo(), queued_duo()
    Ticket.objects.filter(player=other).update(ready=False)
    tasks.pair()
    time_passes(16)
    tasks.pair()
    assert [ticket(each)["state"] for each in (one, *rivals)] == ["inviting", *["searching"] * 2]
    assert call("POST", "queue", one, mode="ranked").json()["waited_s"] >= 16
    [late] = queued(1)
    all_answer()
    assert sides() == {frozenset(rivals), frozenset((one, late))}


def test_only_a_friend_is_a_partner_and_only_in_ranked():
    (one, other), [stranger] = friends_pair(), new_players(1)
    for name in (stranger.name, one.name, "nobody"):
        assert refusal(call("POST", "queue", one, mode="ranked", partner=name))[1] == "not_friends"
    for mode, name in (("quick", other.name), ("ranked", "a\0"), ("ranked", ["x"])):
        assert refusal(call("POST", "queue", one, mode=mode, partner=name)) == (400, "invalid")
    assert not Ticket.objects.exists()
    queues.join(one, RANKED, other)
    queues.leave(one)
    assert not notices.of(other.pk).filter(kind="matchmaking.duo").exists()


def test_blocked_players_and_recent_opponents_are_kept_apart():
    players = new_players(4)
    rated(players, winners=[])
    for player in players:
        queues.join(player, RANKED)
    all_answer()
    assert not Unrated.objects.exists()
    barriers.block(players[2], players[0])
    time_passes(10)
    all_answer()
    assert not Unrated.objects.exists()
    [late] = queued(1)
    all_answer()
    assert set().union(*sides()) == {*players, late} - {players[2]}


def test_a_practice_table_keeps_the_ticket_and_gives_way():
    [player] = new_players(1)
    assert refusal(call("POST", "queue/practice", player)) == (409, "not_queued")
    queues.join(player, RANKED)
    table, again = (call("POST", "queue/practice", player).json()["table"] for _ in range(2))
    tasks.pair()
    where = polling.poll(player)
    assert (where["table"], again, where["queue"]["state"]) == (table, table, "searching")
    queued(3)
    tasks.pair()
    assert live_table(player) == table
    all_answer()
    assert live_table(player) == Unrated.objects.get().table_id
    assert Result.objects.get(table=table).aborted


def test_the_estimate_comes_from_those_who_waited_as_long():
    [player] = queued(1)
    assert ticket(player)["estimate_s"] is None
    Wait.objects.bulk_create(Wait(mode="ranked", seconds=each) for each in [9] * 6 + [100] * 4)
    assert ticket(player)["estimate_s"] == 10
    time_passes(40)
    assert ticket(player)["estimate_s"] == 60
    time_passes(70)
    assert ticket(player)["estimate_s"] is None


def test_dodging_costs_no_points_but_a_cooldown_that_grows():
    dodger, *others = players = new_players(4)
    for minutes in (2, 10, 30):
        start_paired(RANKED, players)
        steering.remove(dodger.pk)
        answer = call("POST", "queue", dodger, mode="ranked")
        assert refusal(answer) == (403, "cooldown")
        assert f"in {minutes} minutes" in answer.json()["message"]
    tasks.rate()
    assert not LedgerEntry.objects.exists()
    assert call("POST", "queue", others[0], mode="ranked").status_code == 200
    assert call("POST", "queue", dodger, mode="quick").status_code == 200
    Seat.objects.update(left_ms=F("left_ms") - 30 * 60_000)
    assert call("POST", "queue", dodger, mode="ranked").status_code == 200


def test_stale_ticket_a_quit_before_the_deal_gives_the_others_their_places_back():
    duo, (dodger, solo) = queued_duo(), queued(2)
    time_passes(20)
    places = dict(Ticket.objects.exclude(player=dodger).values_list("player", "joined_at"))
    tasks.pair()
    steering.remove(dodger.pk)
    queues.join(solo, RANKED)
    tasks.rate()
    tasks.rate()
    assert dict(Ticket.objects.values_list("player", "joined_at")) == places
    [notice] = notices.of(duo[1].pk)
    assert (notice.go, notices.worded(notice)) == (True, "The match was called off")
    [late] = queued(1)
    all_answer()
    assert sides() == {frozenset(duo), frozenset((solo, late))}

    steering.abort(Unrated.objects.get().table_id)
    tasks.rate()
    assert (Ticket.objects.count(), Unrated.objects.count()) == (0, 0)


def test_a_leaver_may_start_a_casual_match_or_a_room_at_once(monkeypatch):
    world, players = World(monkeypatch), new_players(4)
    start_paired(RANKED, players)
    world.wait(3000)
    for player in players[:2]:
        steering.remove(player.pk)
    assert not Result.objects.exists()
    assert call("POST", "queue", players[0], mode="quick", bots=True).json()["table"]
    code = call("POST", "rooms", players[1], rules="erbil", seats=4).json()["code"]
    assert call("POST", f"rooms/{code}/start", players[1], bots="regular").json()["table"]


def test_a_void_lifts_a_cooldown():
    players = new_players(4)
    table = rated(players, left=[0])
    Seat.objects.filter(player=players[0]).update(left_ms=now_ms())
    assert cooldowns.until(players[0].pk)
    ledger.void(table.id)
    assert not cooldowns.until(players[0].pk)


def test_under_overload_a_queued_player_is_told_so_and_keeps_their_place():
    players = queued(4)
    time_passes(5)
    seating.note_overload()
    tasks.pair()
    told = ticket(players[0])
    assert (Table.objects.count(), told["state"], told["busy"]) == (0, "searching", True)
    assert polling.outlook().estimate(QUICK.key, 0) is None
    Drain.objects.update(until_ms=0)
    assert not ticket(players[0])["busy"]
    tasks.pair()
    assert Table.objects.count() == 1


def test_the_unranked_play_casually_and_nobody_plays_during_a_drain():
    [barred] = new_players(1)
    Player.objects.update(unranked_until=timezone.now() + timedelta(1))
    assert refusal(call("POST", "queue", barred, mode="ranked")) == (403, "unranked")
    assert call("POST", "queue", barred, mode="quick").status_code == 200
    players = queued(4)
    time_passes(5)
    seating.set_draining(True)
    tasks.pair()
    assert (Table.objects.count(), ticket(players[0])["state"]) == (0, "paused")
    assert refusal(call("POST", "queue", new_players(1)[0], mode="quick")) == (503, "draining")
    seating.set_draining(False)
    tasks.pair()
    assert Table.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_two_seats_queue_duo_practice_and_other_starts_racing_give_one_seat():
    def quietly(job, *arguments, **more):
        with suppress(Problem, AlreadySeated):
            job(*arguments, **more)

    for _ in range(3):
        Ticket.objects.all().delete()
        players = one, other, third, fourth = [*queued_duo(), *queued_duo()]
        # As a rematch, a room and a tournament each start theirs.
        elsewhere = {"mode": "room", "rules": "quick", "players": [third, *["regular"] * 3]}
        at_once(
            *[tasks.pair] * 3,
            *[partial(quietly, queues.join, one, RANKED, other)] * 2,
            *[partial(quietly, queues.join, other, RANKED, one)] * 2,
            *[partial(quietly, queues.practise, fourth)] * 2,
            *[partial(quietly, start_table, **elsewhere)] * 2,
        )
        all_answer()
        live = Seat.objects.filter(player__in=players, live=True)
        modes = sorted(live.values_list("table__mode", flat=True))
        assert modes in (["ranked"] * 4, ["practice", "room"])
        assert Ticket.objects.count() == (0 if "ranked" in modes else 3)


@pytest.mark.django_db(transaction=True)
def test_friends_who_ask_for_each_other_at_once_are_a_duo():
    one, other = friends_pair()
    at_once(partial(queues.join, one, RANKED, other), partial(queues.join, other, RANKED, one))
    assert list(Ticket.objects.values_list("inviting", flat=True)) == [False, False]
