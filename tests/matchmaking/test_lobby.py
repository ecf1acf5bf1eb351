from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts import tokens
from accounts.sockets import NOT_SIGNED_IN
from games.tables.models import Result, Table
from matchmaking import queues
from matchmaking.lobby import Lobby
from matchmaking.models import Ticket
from matchmaking.modes import QUICK
from tests.accounts.callers import lobby, new_players
from tests.matchmaking.matches import queued
from tests.support.players import ApiPlayer
from tests.support.server import eventually


@pytest.mark.parametrize(
    ("gone", "renewing", "queries"), [(set(), False, 4), (set(), True, 2), ({0}, False, 2)]
)
def test_a_tick_is_one_look_for_everyone(db, django_assert_num_queries, gone, renewing, queries):
    present = {player.pk for player in queued(20)}
    with django_assert_num_queries(queries):
        found = Lobby().look(present, present, gone, renewing)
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


def test_programs_that_only_poll_or_only_hold_a_socket_are_seated(server, server_db):
    Ticket.objects.all().delete()
    players = queued(4, ready=False)
    pollers = [ApiPlayer(server.url, tokens.issue(player)) for player in players[:2]]
    with ExitStack() as sockets:
        for player in players[2:]:
            sockets.enter_context(lobby(server, player))
        eventually(lambda: all([each.http.get("me").json()["table"] for each in pollers]))  # noqa: C419
    [table] = Table.objects.filter(mode="ranked", seats__player=players[3])
    pollers[0].table = table.id
    eventually(lambda: pollers[0].view().get("hand"))
    for player in players:
        quitter = ApiPlayer(server.url, tokens.issue(player))
        quitter.table = table.id
        assert quitter.post("quit").status_code == 204
    assert Result.objects.get(table=table).abandoned
    entries = table.ledger.values_list("outcome", "left")
    assert list(eventually(entries.all)) == [("loss", True)] * 4
