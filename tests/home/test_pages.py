import re
from unittest.mock import Mock

import pytest
from django.contrib.auth import get_user
from django.db import OperationalError
from django.test import Client

from accounts.models import Player
from games.tables.models import Seat
from matchmaking import ladder, ledger
from matchmaking.models import Ticket
from matchmaking.modes import QUICK, RANKED
from tests.accounts.callers import new_players
from tests.home.reading import words
from tests.matchmaking.matches import ended, rated
from tests.support.tables import start_paired

pytestmark = pytest.mark.django_db

WAITING = re.compile('id="rank"[^>]* data-counting')


@pytest.fixture
def players(client):
    """The client is signed in as the first."""
    four = new_players(4)
    client.force_login(four[0])
    return four


def test_looking_makes_no_guest(client):
    assert "Quick Play" in words(client.get("/"))
    assert client.get("/play/quick").url == "/"
    assert not Player.objects.exists()


def test_quick_play_makes_one_guest_and_queues_them(client):
    assert [client.post("/play/quick").url for _ in range(2)] == ["/play/quick"] * 2
    assert Ticket.objects.get().player == get_user(client) == Player.objects.get(is_guest=True)
    assert "csrftoken" in client.get("/play/quick").cookies


def test_ranked_sends_visitors_and_guests_to_sign_up(client):
    assert client.post("/play/ranked").url == "/sign-up?next=/play/ranked"
    client.force_login(Player.objects.create_guest())
    assert client.get("/play/ranked").url == "/sign-up?next=/play/ranked"
    assert not Ticket.objects.exists()


def test_a_live_seat_leads_back_to_its_table(client, players):
    table = start_paired(RANKED, players)
    assert f'href="/t/{table.id}">Return to your table' in client.get("/").text
    assert (
        client.post("/play/quick").url == client.get(f"/after/{table.id}").url == f"/t/{table.id}"
    )


def test_standing_from_placements_to_points(client, players):
    table = rated(players, times=4)
    for path in ("/", f"/after/{table.id}"):
        text = words(client.get(path))
        assert "1 placement match to go" in text
        assert not re.search(rf"\b{ladder.standing_of(players[0]).points}\b", text)
    assert "You are placed" in words(client.get(f"/after/{rated(players).id}"))

    before = ladder.standing_of(players[0]).points
    table = rated([players[0], *new_players(3)], winners=[1])
    now = ladder.standing_of(players[0]).points
    assert f"−{before - now} from {before} to {now} points" in words(
        client.get(f"/after/{table.id}")
    )
    home = words(client.get("/"))
    assert f"Points {now} Position 2 Win streak 0 Best streak 5" in home
    assert f"Last ranked match Lost −{before - now}" in home


def test_the_page_after_a_match_waits_for_a_late_rating(client, players):
    path = f"/after/{ended(players).id}"
    assert WAITING.search(client.get(path).text)
    ledger.catch_up()
    page = client.get(path)
    assert not WAITING.search(page.text)
    assert re.search("You won.*4 placement matches to go.*Play again", words(page))


def test_after_quick_play_there_is_no_rating_to_wait_for(client, players):
    page = client.get(f"/after/{ended([players[0], *['regular'] * 3], QUICK, winners=[1]).id}")
    assert re.search("You lost.*Bot.*did not count for rank", words(page))
    assert not WAITING.search(page.text)
    assert 'action="/play/quick"' in page.text


def test_a_quitter_is_told_of_the_loss_to_come(client, players):
    table = start_paired(RANKED, players)
    Seat.objects.filter(player=players[0]).update(live=False)
    assert re.search("You left.*count as a loss", words(client.get(f"/after/{table.id}")))


def test_an_onlooker_sees_the_result_and_nobodys_standing(client, players):
    text = words(client.get(f"/after/{rated(new_players(4)).id}"))
    assert re.search("The match is over .* Won 613 .* 340", text)
    assert "placement" not in text


@pytest.mark.parametrize(
    "path", ["/nowhere", "/after/nothing", "/play/chess", "/leaderboard?page=2"]
)
def test_the_404_page(client, players, path):
    assert "Nobody sits here" in words(client.get(path), 404)


def test_the_403_page():
    assert "Nothing was changed" in words(Client(enforce_csrf_checks=True).post("/play/quick"), 403)
    assert not Player.objects.exists()


def test_the_500_page_needs_no_database(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(ladder, "page", Mock(side_effect=OperationalError))
    with django_assert_num_queries(0):
        assert "We spilled the tea" in words(Client(raise_request_exception=False).get("/"), 500)
