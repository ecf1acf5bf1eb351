from functools import partial

import pytest

from games.tables.models import Seat, Table
from matchmaking import waves
from matchmaking.models import Ticket
from tests.games.rooms.parties import Party, guest
from tests.matchmaking.matches import at_once, queued

pytestmark = pytest.mark.django_db(transaction=True)

ROUNDS = 8


def starting(party):
    return partial(party.post, "start", bots="regular")


def test_starts_at_once_make_one_table_and_give_one_answer():
    for _ in range(ROUNDS):
        answers = at_once(*[starting(Party(2))] * 3)
        assert len({answer.json()["table"] for answer in answers}) == 1
    assert Table.objects.count() == ROUNDS


def test_of_two_rooms_that_share_their_players_one_starts():
    for _ in range(ROUNDS):
        first = Party(2)
        second = Party(host=first.people[1])
        second.post("join", first.host)
        answers = at_once(starting(first), starting(second))
        assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert Table.objects.count() == ROUNDS


def test_a_start_against_the_queue_seats_the_player_once():
    for _ in range(ROUNDS):
        Ticket.objects.all().delete()
        host, *others = queued(4)
        answer, _ = at_once(starting(Party(host=host)), waves.run)
        outcome = Seat.objects.get(player=host).table.mode, answer.status_code
        still_queued = Ticket.objects.filter(player__in=others).count()
        assert (*outcome, still_queued) in [("room", 200, 3), ("ranked", 409, 0)]


def test_the_last_seat_goes_to_one_of_those_who_want_it():
    for _ in range(ROUNDS):
        party = Party(seats=2)
        answers = at_once(*(partial(party.post, "join", guest()) for _ in range(3)))
        assert sorted(answer.status_code for answer in answers) == [200, 409, 409]


def test_a_joiner_who_races_the_start_is_at_the_table_or_refused():
    for _ in range(ROUNDS):
        party, late = Party(), guest()
        _, answer = at_once(starting(party), partial(party.post, "join", late))
        seats = Seat.objects.filter(player=late).count()
        assert (answer.status_code, seats) in [(200, 1), (409, 0)]
