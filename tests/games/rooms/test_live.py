import json
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts import tokens
from accounts.sockets import NOT_SIGNED_IN
from games.rooms import presence
from games.rooms.live import NOT_IN_ROOM, Watcher
from games.rooms.models import Occupant
from tests.games.rooms.parties import Party, guest
from tests.support.server import PATIENCE


@contextmanager
def listening(server, code, player):
    headers = {"Authorization": f"Bearer {tokens.issue(player)}"} if player else {}
    address = f"{server.url.replace('http', 'ws', 1)}/ws/rooms/{code}"
    with connect(address, additional_headers=headers) as socket:
        yield (json.loads(socket.recv(PATIENCE)) for _ in range(20))


def closing_code(heard):
    with pytest.raises(ConnectionClosed) as closed:
        list(heard)
    return closed.value.rcvd.code


def test_a_tick_costs_the_same_few_queries_for_any_number_of_rooms(db):
    parties = [Party(2) for _ in range(10)]
    watcher, watched = Watcher(), {party.code for party in parties}

    def tick():
        with CaptureQueriesContext(connection) as queries:
            return set(watcher.look(watched, set(), [])), len(queries)

    parties[0].start(bots="regular")
    assert tick() == (watched, 4)
    assert tick() == (set(), 1)
    parties[1].post("join", guest())
    assert tick() == ({parties[1].code}, 3)


def test_everyone_hears_of_a_joiner_and_then_of_the_table(server, server_db):
    party = Party(2)
    with listening(server, party.code.lower(), party.people[1]) as heard:
        assert next(heard)["seat"] == 1
        party.post("join", late := guest())
        assert next(filter(None, (room["occupants"][2] for room in heard)))["name"] == late.name
        table = party.start(bots="regular")
        room = next(room for room in heard if room["table"])
    assert (room["table"], room["commitment"]) == (table.id, table.commitment)
    assert [each["playing"] for each in room["occupants"]] == [True, True, True, False]


def test_an_open_socket_is_presence_and_takes_over_from_an_absent_host(server, server_db):
    party = Party(3)
    occupants = Occupant.objects.filter(room=party.code)
    occupants.update(seen_at=occupants.first().seen_at - 2 * presence.HOST_PATIENCE)
    with listening(server, party.code, party.people[2]) as heard:
        room = next(room for room in heard if room["occupants"][2]["host"])
    assert [each["present"] for each in room["occupants"][:3]] == [False, False, True]


def test_the_socket_is_for_those_in_the_room_and_tells_nothing_of_other_codes(server, server_db):
    party = Party(2)
    for code, player, expected in [
        (party.code, None, NOT_SIGNED_IN),
        (party.code, guest(), NOT_IN_ROOM),
        ("00000000", guest(), NOT_IN_ROOM),
        ("%00", guest(), NOT_IN_ROOM),
    ]:
        with listening(server, code, player) as heard:
            assert closing_code(heard) == expected
    with listening(server, party.code, party.people[1]) as heard:
        next(heard)
        party.post("remove", occupant=party.id_at(1))
        assert closing_code(heard) == NOT_IN_ROOM
