"""The casual queues of every game, and starting against bots at once."""

from contextlib import suppress
from functools import partial

import pytest

from accounts.api import Problem
from accounts.models import Player
from games.rules import RULES, find
from games.tables.models import Seat, Table
from matchmaking import queues, tasks
from matchmaking.models import Ticket, Unrated
from matchmaking.modes import MODES, QUICK, other_games
from tests.accounts.callers import call, refusal
from tests.matchmaking.matches import at_once, queued, time_passes

pytestmark = pytest.mark.django_db

CASUAL = [key for key in RULES if key != "erbil"]


def assert_casual_table(key, people):
    table = Table.objects.get()
    assert (table.mode, table.settings["rules"], table.settings["stakes"]) == (key, key, False)
    seated = [seat.player or seat.bot for seat in table.seats.order_by("number")]
    assert seated == [*people, *["regular"] * (find(key).seats - len(people))]
    assert not Unrated.objects.exists()
    assert not Ticket.objects.exists()
    return table


@pytest.mark.parametrize("key", CASUAL)
def test_bots_join_a_guest_who_has_waited(key):
    guest = Player.objects.create_guest()
    answer = call("POST", "queue", guest, mode=key).json()
    assert (answer["mode"], answer["waiting"], answer["estimate_s"]) == (key, 1, 3)
    time_passes(3)
    tasks.pair()
    assert_casual_table(key, [guest])


@pytest.mark.parametrize("key", CASUAL)
def test_enough_people_need_no_bot(key):
    people = queued(find(key).seats, MODES[key])
    tasks.pair()
    assert_casual_table(key, people)


def test_queues_do_not_mix():
    queued(1, MODES["conquian"])
    queued(1, MODES["chinchon"])
    time_passes(3)
    tasks.pair()
    seats = Seat.objects.filter(bot="regular").values_list("table__mode", flat=True)
    assert sorted(seats) == ["chinchon", "conquian"]


@pytest.mark.parametrize("typed", ["Hand-Saudi", " hand-saudi\n", "HAND-SAUDI "])
def test_a_mode_works_however_it_is_typed(typed):
    answer = call("POST", "queue", Player.objects.create_guest(), mode=typed)
    assert answer.json()["mode"] == Ticket.objects.get().mode == "hand-saudi"


def test_an_unknown_mode_is_told_the_choices():
    answer = call("POST", "queue", Player.objects.create_guest(), mode="erbil")
    assert answer.json()["message"] == f"mode: Choose from: {', '.join(MODES)}."


def test_a_new_rule_set_has_a_queue_with_no_change_here():
    new = type("Loba", (RULES["chinchon"],), {"key": "loba", "title": "Loba", "seat_counts": (3,)})
    [mode] = other_games([RULES["erbil"], RULES["turbo"], new])
    assert (mode.key, mode.title, mode.rules.seats, mode.ranked) == ("loba", "Loba", 3, False)


@pytest.mark.parametrize("model", [Ticket, Table])
def test_every_key_fits_its_column(model):
    assert max(map(len, MODES)) <= model._meta.get_field("mode").max_length


@pytest.mark.parametrize("key", CASUAL)
def test_bots_at_once_take_the_place_of_a_ticket(key):
    [player] = queued(1)
    answer = call("POST", "queue", player, mode=key, bots=True).json()
    table = assert_casual_table(key, [player])
    assert answer == {"mode": key, "waiting": 0, "table": table.id, "commitment": table.commitment}
    assert refusal(call("POST", "queue", player, mode=key, bots=True)) == (409, "seated")
    assert Table.objects.count() == 1


@pytest.mark.parametrize(("mode", "bots"), [("ranked", True), ("quick", "many"), ("quick", None)])
def test_refused_bots_leave_the_ticket_alone(mode, bots):
    [player] = queued(1)
    answer = call("POST", "queue", player, mode=mode, bots=bots)
    assert refusal(answer) == (400, "invalid")
    assert answer.json()["message"].startswith("bots: ")
    assert (Ticket.objects.get().mode, Table.objects.count()) == ("ranked", 0)


@pytest.mark.django_db(transaction=True)
def test_two_seats_asking_for_bots_during_a_wave_gives_one_seat():
    def device(player):
        with suppress(Problem):
            queues.play_bots(player, QUICK)

    for _ in range(4):
        players = queued(4, QUICK)
        at_once(*[partial(device, player) for player in players * 2], tasks.pair)
        assert [player.seats.count() for player in players] == [1] * 4
        assert not Ticket.objects.exists()


def test_the_page_seats_a_visitor_with_bots_once(client):
    first, again = (client.post("/play/chinchon", {"bots": "true"}).url for _ in range(2))
    table = assert_casual_table("chinchon", [Player.objects.get(is_guest=True)])
    assert first == again == f"/t/{table.id}"


@pytest.mark.parametrize(("key", "bots"), [("ranked", "true"), ("quick", "many")])
def test_the_page_refuses_bots_as_the_api_does(client, key, bots):
    assert client.post(f"/play/{key}", {"bots": bots}).status_code == 400
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("key", "chairs", "of_tiles"), [("Turbo", 4, True), ("hand", 4, False), ("conquian", 2, False)]
)
def test_the_waiting_screen_fits_the_game(client, key, chairs, of_tiles):
    page = client.post(f"/play/{key}", follow=True).text
    assert (page.count('class="chair'), "tiles…" in page) == (chairs, of_tiles)


@pytest.mark.django_db
def test_the_bots_are_of_the_level_asked_for(client):
    assert client.post("/play/hand", {"bots": "true", "level": "wizard"}).status_code == 400
    page = client.get(client.post("/play/hand", {"bots": "true", "level": "expert"}).url)
    assert [each["bot"] for each in page.context["view"]["players"]] == [None, *["expert"] * 3]
