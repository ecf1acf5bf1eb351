"""The page after a match, for each shape of result."""

import re

import pytest

from accounts.models import Player
from games.rooms import hosting, services
from games.rooms.models import Room
from games.rooms.terms import Terms
from games.stats import counting
from games.tables import steering
from games.tables.models import Table
from games.tables.seating import start_table
from tests.accounts.callers import call, new_players, refusal
from tests.games.stats.matches import BOTS, counted, finished
from tests.home.reading import words
from tests.matchmaking.matches import end

pytestmark = pytest.mark.django_db

FEWER = "The fewer points, the better."


@pytest.fixture
def ava(client):
    player = Player.objects.create_user("Ava")
    client.force_login(player)
    return player


@pytest.mark.parametrize(
    ("key", "sides", "totals", "winners", "told"),
    [
        ("conquian", [0, 1], [0, 1], [1], "Conquian You lost Bot Won 1 Ava You 0 This"),
        ("conquian", [0, 1], [0, 0], [], "A draw Ava You 0 Bot 0 This"),
        (
            "konkan",
            [0, 1, 2],
            [140, 104, -10],
            [2],
            f"You lost Bot Won −10 Bot 104 Ava You 140 {FEWER}",
        ),
        (
            "hand",
            [0, 1, 2, 3],
            [70, 300, 70, 90],
            [0, 2],
            f"You share the win Ava You Won 70 Bot Won 70 Bot 90 Bot 300 {FEWER}",
        ),
        (
            "hand-partners",
            [0, 1, 0, 1],
            [-30, 200],
            [0],
            f"You won Ava You Bot Won −30 Bot Bot 200 {FEWER}",
        ),
        # A chinchón wins whatever the totals.
        ("chinchon", [0, 1], [88, 3], [0], "You won Ava You Won 88 Bot 3"),
        ("turbo", [0, 1, 0, 1], [90, 400], [1], "You lost Bot Bot Won 400 Ava You Bot 90 This"),
    ],
)
def test_the_sides_from_the_winners_down(client, ava, key, sides, totals, winners, told):
    table = start_table(mode=key, rules=key, players=[ava, *["regular"] * (len(sides) - 1)])
    page = client.get(f"/after/{end(table, winners, sides=sides, totals=totals).id}")
    assert told in words(page)
    assert "team" not in words(page).lower()
    assert f'action="/play/{key}"' in page.text


def test_an_abandoned_match_is_no_draw(client, ava):
    table = start_table(mode="quick", rules="quick", players=[ava, *["regular"] * 3])
    end(table, [], abandoned=True)
    assert "The match was abandoned" in words(client.get(f"/after/{table.id}"))


def test_a_rooms_players_go_back_to_it_while_it_lasts(client, ava):
    code = services.open_room(ava, Terms("chinchon", 2, {}, {}, hints=True))
    table = end(Table.objects.get(id=hosting.start(code, ava, "regular")), sides=[0, 1])
    path = f"/after/{table.id}"
    page = client.get(path)
    assert f'href="/r/{code}">Back to room' in page.text
    assert "Chinchón You won" in words(page)
    assert "Play again" not in page.text

    client.force_login(new_players(1)[0])
    assert code not in client.get(path).text

    client.force_login(ava)
    Room.objects.all().delete()
    assert "Back to room" not in words(client.get(path))


def test_a_match_that_was_called_off_is_no_draw(client, ava):
    table = start_table(mode="quick", rules="quick", players=[ava, *new_players(3)])
    assert refusal(call("GET", f"tables/{table.id}/result", ava)) == (409, "not_over")
    steering.abort(table.id)
    assert "called off Nobody won or lost" in words(client.get(f"/after/{table.id}"))
    told = call("GET", f"tables/{table.id}/result", ava).json()
    assert (told["aborted"], told["outcome"], told["event"]) == (True, None, None)


def test_achievements_arrive_with_the_count(client, ava):
    rival = Player.objects.create_user("Bo")
    table = finished([ava, rival, "regular", "regular"])
    page = client.get(f"/after/{table.id}")
    assert "data-counting" in page.text
    assert {"/players/Bo", f"/t/{table.id}/replay"} < set(re.findall('href="(.*?)"', page.text))

    counting.catch_up()
    page = client.get(f"/after/{table.id}")
    assert "data-counting" not in page.text
    assert re.search("New achievements First glass.*First win", words(page))
    told = call("GET", f"tables/{table.id}/result", rival).json()
    assert (told["outcome"], told["counting"]) == ("loss", False)
    assert [each["key"] for each in told["achievements"]] == ["first-match"]
    assert "achievement" not in words(client.get(f"/after/{counted([ava, *BOTS]).id}"))
