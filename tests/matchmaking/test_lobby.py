from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts import tokens
from accounts.sockets import NOT_SIGNED_IN
from games.tables.models import Table
from matchmaking import queues
from matchmaking.lobby import Lobby
from matchmaking.models import LedgerEntry, Ticket
from matchmaking.modes import QUICK
from tests.accounts.callers import lobby, new_players
from tests.matchmaking.matches import queued
from tests.support.players import ApiPlayer
from tests.support.server import eventually


@pytest.mark.parametrize(("gone", "renewing"), [(set(), False), (set(), True), ({0}, False)])
def test_a_tick_costs_two_queries_for_everyone(db, django_assert_num_queries, gone, renewing):
    present = {player.pk for player in queued(20)}
    with django_assert_num_queries(2):
        found = Lobby().look(present, gone, renewing)
    assert {player for player, where in found.items() if where.mode == "ranked"} == present


def test_the_socket_tells_of_the_queue_and_then_of_the_table(server, server_db):
    [player] = new_players(1)
    with lobby(server, player) as until:
        assert until() == {"table": None, "commitment": None, "queue": None}
        queues.join(player, QUICK)
        assert until(lambda news: news["queue"])["queue"]["mode"] == "quick"
        news = until(lambda news: not news["queue"])
    assert (
        Table.objects.get(id=news["table"], seats__player=player).commitment == news["commitment"]
    )


def test_a_ticket_lives_while_any_socket_is_open_and_lapses_after_the_last(server, server_db):
    [player] = queued(1)
    ticket = Ticket.objects.filter(player=player)
    with lobby(server, player) as until:
        with lobby(server, player) as other:
            assert until()["queue"]["mode"] == other()["queue"]["mode"] == "ranked"
        renewed = ticket.filter(lapses_at__gt=timezone.now() + queues.LIFE + timedelta(seconds=1))
        assert eventually(renewed.exists)
    assert eventually(lambda: not ticket.exists())


def test_a_visitor_is_turned_away(server):
    with lobby(server) as until, pytest.raises(ConnectionClosed) as closed:
        until()
    assert closed.value.rcvd.code == NOT_SIGNED_IN


def test_a_ranked_table_that_everyone_quits_is_four_losses(server, server_db):
    players = [ApiPlayer(server.url, tokens.issue(player)) for player in new_players(4)]
    for player in players:
        assert player.http.post("queue", json={"mode": "ranked"}).status_code == 200
    for player in players:
        player.table = eventually(lambda http=player.http: http.get("me").json()["table"])
        assert player.post("quit").status_code == 204
    entries = LedgerEntry.objects.filter(table=players[0].table).values_list("outcome", "left")
    assert list(eventually(entries.all)) == [("loss", True)] * 4
