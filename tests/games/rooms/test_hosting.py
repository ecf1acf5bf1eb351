from datetime import timedelta

import pytest

from games.rooms import presence, services
from games.rooms.models import Room
from games.rooms.tasks import tidy
from games.tables.models import Table
from tests.accounts.callers import call, refusal
from tests.games.rooms.parties import Party, guest, time_passes
from tests.matchmaking.matches import end

pytestmark = pytest.mark.django_db

A_MOMENT = timedelta(seconds=30)


def rearrangements(party):
    return {
        "settings": {"rules": "hand", "seats": 4},
        "move": {"occupant": party.id_at(1), "seat": 3},
        "bots": {"seat": 3, "level": "regular"},
        "remove": {"occupant": party.id_at(1)},
    }


def test_only_the_host_commands():
    party = Party(2)
    for verb, body in {**rearrangements(party), "start": {"bots": "regular"}}.items():
        for caller in (party.people[1], guest()):
            assert refusal(party.post(verb, caller, **body)) == (403, "not_host")
    assert party.seated() == [*party.people, None, None]


def test_nothing_is_rearranged_during_a_match():
    party = Party(2)
    party.start(bots="regular")
    for verb, body in rearrangements(party).items():
        assert refusal(party.post(verb, **body)) == (409, "in_play")


def test_every_command_sent_twice_has_one_effect():
    party = Party(3)
    for verb, body in rearrangements(party).items():
        body |= {"seat": 1} if verb == "bots" else {}
        first, second = (party.post(verb, **body).json() for _ in range(2))
        assert first["occupants"] == second["occupants"]
    assert party.seated() == [party.host, "regular", party.people[2], None]


def test_a_move_swaps_places_and_so_picks_the_teams():
    party = Party(4)
    a, b, c, d = party.people
    party.post("move", occupant=party.id_at(0), seat=3)
    assert party.hosted_by() == a
    assert [seat.player for seat in party.start().seats.order_by("number")] == [d, b, c, a]


def test_a_command_reaches_only_the_seats_of_its_own_room():
    party, other = Party(2), Party(2)
    assert refusal(party.post("move", occupant=party.id_at(1), seat=4)) == (400, "invalid")
    assert refusal(party.post("bots", seat=4, level="regular")) == (400, "invalid")
    assert refusal(party.post("bots", seat=1, level="regular")) == (409, "seat_taken")
    assert refusal(party.post("remove", occupant=party.id_at(0))) == (409, "is_host")
    assert refusal(party.post("move", occupant=other.id_at(1), seat=2))[0] == 404
    party.post("remove", occupant=other.id_at(1))
    assert (party.seated()[:2], other.seated()[:2]) == (party.people, other.people)


def test_a_removed_guest_cannot_come_back_but_one_who_left_can():
    party = Party(3)
    _, removed, leaver = party.people
    party.post("remove", occupant=party.id_at(1))
    party.post("leave", leaver)
    assert refusal(party.post("join", removed)) == (403, "removed")
    assert party.post("join", leaver).json()["seat"] == 1


def test_with_fewer_seats_bots_give_way_and_people_are_never_dropped():
    party = Party(2)
    party.post("move", occupant=party.id_at(1), seat=3)
    for seat in (1, 2):
        party.post("bots", seat=seat, level="regular")
    party.post("settings", rules="chinchon", seats=3)
    assert party.seated() == [party.host, "regular", party.people[1]]
    party.post("settings", rules="conquian", seats=2)
    assert party.seated() == party.people
    assert refusal(Party(3).post("settings", rules="erbil", seats=2)) == (409, "too_few_seats")


def test_a_host_who_leaves_hands_over_to_the_first_who_is_present():
    party = Party(4)
    time_passes(A_MOMENT, staying=party.people[2:])
    assert [party.post("leave").status_code for _ in range(2)] == [204, 204]
    assert party.hosted_by() == party.people[2]


def test_whoever_enters_a_deserted_room_hosts_it():
    party, late = Party(), guest()
    party.post("bots", seat=1, level="regular")
    party.post("leave")
    party.post("join", late)
    assert party.hosted_by() == late


def test_an_absent_host_is_replaced_only_after_a_while_and_by_someone_who_is_there():
    party = Party(3)
    time_passes(presence.HOST_PATIENCE - A_MOMENT, staying=party.people[1:])
    tidy()
    assert party.hosted_by() == party.host
    time_passes(2 * A_MOMENT)
    tidy()
    assert party.hosted_by() == party.host
    call("GET", f"rooms/{party.code}", party.people[2])
    tidy()
    assert party.hosted_by() == party.people[2]
    assert party.seated() == [*party.people, None]


def test_time_at_the_table_is_no_absence():
    party = Party(2, seats=2)
    table = party.start()
    time_passes(2 * presence.HOST_PATIENCE, staying=party.people[1:])
    tidy()
    end(table)
    tidy()
    assert party.hosted_by() == party.host
    time_passes(presence.HOST_PATIENCE + A_MOMENT, staying=party.people[1:])
    tidy()
    assert party.hosted_by() == party.people[1]


def test_an_idle_room_expires_but_never_during_its_match_or_just_after():
    idle, watched, playing = Party(), Party(), Party()
    table = playing.start(bots="regular")
    time_passes(presence.IDLE + A_MOMENT, staying=[watched.host])
    tidy()
    end(table)
    tidy()
    assert {room.code for room in Room.objects.all()} == {watched.code, playing.code}
    assert refusal(idle.post("join", guest())) == (404, "no_such_room")
    time_passes(presence.IDLE + A_MOMENT)
    tidy()
    assert not Room.objects.exists()
    assert (services.room_of_table(table.id), Table.objects.get()) == (None, table)
