import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator

from games.rooms import services, shapes
from games.rooms.models import Room
from games.rules import RULES
from games.tables.models import Table
from games.tables.seating import start_table
from tests.accounts.callers import call, refusal
from tests.games.rooms.parties import Party, guest
from tests.matchmaking.matches import end

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("rules", "seats"), [(key, seats) for key in RULES for seats in RULES[key].seat_counts]
)
def test_every_game_starts_with_its_own_clock_and_hints(rules, seats):
    party = Party(1, rules, seats)
    table = party.start(bots="regular")
    assert (table.mode, services.room_of_table(table.id)) == ("room", party.code)
    assert table.settings["seats"] == [f"player:{party.host.pk}", *["bot:regular"] * (seats - 1)]
    assert (table.settings["rules"], table.settings["clock"]) == (rules, RULES[rules].clock)
    assert (table.settings["hints"], table.settings["stakes"]) == (True, False)


@pytest.mark.parametrize(
    ("given", "setting", "value"),
    [
        ({"clock": None}, "clock", {}),
        ({"clock": {"draw": 5, "throw": 300}}, "clock", {"draw": 5, "throw": 300}),
        ({"clock": {"draw": 60}}, "clock", {"draw": 60, "throw": 30}),
        ({"hints": False}, "hints", False),
        ({"options": None}, "options", {}),
        ({"options": {"rounds": 2}}, "options", {"rounds": 2}),
    ],
)
def test_the_hosts_choices_reach_the_table(given, setting, value):
    assert Party(2, seats=2, **given).start().settings[setting] == value


@pytest.mark.parametrize(
    ("terms", "named"),
    [
        ({"rules": "konkan", "seats": 3, "options": {"partners": True}}, "partners"),
        ({"rules": "hand-partners", "seats": 3}, "seats"),
        ({"rules": "kirkuk"}, "kirkuk"),
        ({"seats": 3}, "seats"),
        ({"seats": 10**30}, "seats"),
        ({"seats": None}, "seats"),
        ({"options": {"wild_twos": True}}, "wild_twos"),
        ({"options": {"rounds": 16}}, "rounds"),
        ({"options": {"bar_rises_early": "yes"}}, "bar_rises_early"),
        ({"options": [1]}, "options"),
        ({"clock": {"draw": 4, "throw": 30}}, "clock.draw"),
        ({"clock": {"draw": 15, "throw": 301}}, "clock.throw"),
        ({"clock": {"think": 20}}, "clock.think"),
        ({"clock": 20}, "clock"),
        ({"hint": False}, "hint"),
    ],
)
def test_an_impossible_setting_is_refused_by_name_and_changes_nothing(terms, named):
    party = Party()
    before = party.state()
    for path in ("rooms", f"rooms/{party.code}/settings"):
        answer = call("POST", path, party.host, **{"rules": "erbil", "seats": 4, **terms})
        assert refusal(answer)[0] == 400
        assert named in answer.json()["message"]
    assert (party.state(), Room.objects.count()) == (before, 1)


def test_joiners_take_the_next_free_seat_and_joining_twice_gives_the_same_answer():
    party, late = Party(3), guest()
    party.post("leave", party.people[1])
    answers = [party.post("join", late).json() for _ in range(2)]
    assert answers == [{"code": party.code, "url": party.url, "seat": 1}] * 2
    assert party.seated() == [party.host, late, party.people[2], None]


def test_a_full_room_refuses_all_but_those_in_it():
    party = Party(2, seats=2)
    assert refusal(party.post("join", guest())) == (409, "room_full")
    table = party.start()
    assert refusal(party.post("join", guest())) == (409, "in_play")
    assert party.post("join", party.people[1]).json()["seat"] == 1
    assert party.start() == table == Table.objects.get()


def test_empty_seats_need_a_known_level_of_bot():
    party = Party(2)
    assert refusal(party.post("start")) == (409, "empty_seats")
    assert party.post("start", bots="wizard").json()["message"].startswith("bots: Choose from")
    assert party.seated() == [*party.people, None, None]


def test_a_player_at_another_table_cannot_join_and_holds_up_the_start_by_name():
    party = Party(2)
    busy = party.people[1]
    elsewhere = start_table(mode="quick", rules="quick", players=[busy, "regular"])
    assert services.room_of_table(elsewhere.id) is None
    assert refusal(Party().post("join", busy)) == (409, "seated")
    answer = party.post("start", bots="regular")
    assert refusal(answer) == (409, "seated")
    assert busy.name in answer.json()["message"]
    assert (party.seated(), Table.objects.count()) == ([*party.people, None, None], 1)


def test_a_rematch_keeps_the_room_its_settings_and_its_seats():
    party = Party(2, options={"rounds": 1}, clock=None)
    party.post("move", occupant=party.id_at(1), seat=2)
    first = end(party.start(bots="regular"))
    assert (party.state()["table"], party.state()["played"]) == (None, True)
    second = party.start()
    assert (second != first, second.settings) == (True, first.settings)
    assert {services.room_of_table(table.id) for table in (first, second)} == {party.code}


def test_a_visitor_gets_nowhere():
    assert refusal(call("POST", "rooms", rules="erbil", seats=4))[0] == 401
    assert refusal(call("GET", f"rooms/{Party().code}"))[0] == 401


def test_the_schema_has_every_call_without_warnings_and_tells_the_truth():
    GENERATOR_STATS.reset()
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    assert not GENERATOR_STATS
    assert sum(path.startswith("/api/v1/rooms") for path in paths) == 11
    state = Party(2).state()
    assert set(state) == set(shapes.RoomSerializer().fields)
    assert set(state["occupants"][0]) == set(shapes.RoomOccupantSerializer().fields)
