import json
from contextlib import ExitStack

import pytest
import redis
from django.utils import translation
from websockets.exceptions import ConnectionClosed

from accounts.models import Player
from games.tables import log, relay, services
from games.tables.consumers import BURST
from games.tables.replica import STALE
from home.data import deletion
from tests.games.tables.positions import LAST_MOVE, POSITION
from tests.support.players import bots_move, seat
from tests.support.server import eventually, web_node

pytestmark = pytest.mark.usefixtures("server_db")


def timeless(message):
    return {key: value for key, value in message.items() if key != "ms"}


def play_over_sockets(sockets):
    """A whole match, after which every socket has heard the end."""
    while not all(socket.view["over"] for socket in sockets):
        lead = sockets[0].view
        if lead["turn"] is not None:
            mover = sockets[lead["turn"]]
            assert mover.move(bots_move(mover.view))["ok"]
        for socket in sockets:
            if socket.view["seq"] == lead["seq"]:
                socket.until(lambda message: "type" not in message)


def test_a_match_over_sockets_on_two_servers_ends_with_the_views_that_http_gives(server):
    players = seat(server, options={"rounds": 2}, pause_ms=0)
    with web_node(server) as second, ExitStack() as stack:
        players[1].url = players[2].url = second.url
        sockets = [stack.enter_context(player.socket()) for player in players]
        sockets[0].until(lambda message: message.get("online") == [True] * 4)
        play_over_sockets(sockets)
    assert [socket.view for socket in sockets] == [player.view() for player in players]


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ("", "malformed"),
        ("{", "malformed"),
        ("[1]", "malformed"),
        (b"\xff\x00", "malformed"),
        (b'{"seq": 1, "move": "\xff"}', "malformed"),
        ('{"a":' + "[" * 4000, "malformed"),
        ('{"type": "deal"}', "malformed"),
        ('{"seq": true, "move": "draw"}', "malformed"),
        ('{"type": "rack", "groups": 1}', "malformed"),
        (json.dumps({"seq": 1, "move": "draw" + " " * 200_000}), "too_large"),
        ('{"seq": 1, "move": "fly"}', "bad_move"),
        ('{"seq": 1, "move": "timeout"}', "clock_only"),
        ('{"seq": 1, "move": "discard R1"}', "draw_first"),
        ('{"seq": 0, "move": "draw"}', "stale"),
        ('{"seq": 9, "move": "draw"}', "stale"),
    ],
    ids=range(15),
)
def test_a_bad_command_gets_an_error_and_leaves_the_socket_usable(server, sent, code):
    me, *_ = seat(server, 1, 3, position=POSITION)
    with me.socket() as socket:
        socket.connection.send(sent)
        answer = socket.answer()
        assert (answer["type"], answer["code"]) == ("error", code)
        assert answer["message"]
        if code == "stale":
            assert socket.answer()["type"] == "view"
        assert socket.move("draw", 1)["+hand"] == "B1"


def test_commands_that_are_sent_together_are_answered_in_order(server):
    me, *_ = seat(server, position=POSITION)
    with me.socket() as socket:
        socket.send(seq=1, move="draw")
        socket.send(type="sync")
        socket.send(seq=2, move="discard B1")
        socket.send(seq=3, move="draw")
        answers = [socket.answer() for _ in range(4)]
    told = [each.get("did") or each.get("code") or each["type"] for each in answers]
    assert told == ["draw", "view", "discard B1", "not_your_turn"]


def test_a_refusal_is_in_its_sockets_language_even_after_a_lost_race(server, monkeypatch):
    me, *_ = seat(server, position=POSITION)
    me.headers = me.headers | {"Accept-Language": "es"}
    with me.socket() as socket:
        commit_unannounced(me, "take", monkeypatch)
        with translation.override("es"):
            assert socket.move("draw", 1)["message"] == translation.gettext(STALE.phrase({}))
        assert socket.heard[-1].get("message") != STALE.phrase({})


def test_a_move_out_of_turn_is_refused(server):
    _, other, *_ = seat(server, position=POSITION)
    with other.socket() as socket:
        assert socket.move("draw")["code"] == "not_your_turn"


def test_a_flood_is_refused_and_the_socket_recovers(server):
    (me,) = seat(server, 1, 3, position=POSITION)
    with me.socket() as socket:
        for _ in range(10):
            for _ in range(BURST):
                socket.send(type="rack", groups=[])
            if "throttled" in (codes := {socket.answer().get("code") for _ in range(BURST)}):
                break
        assert "throttled" in codes
        eventually(lambda: socket.move("draw", 1).get("ok"))


@pytest.mark.parametrize(("change", "code"), [({"table": "none"}, 4404), ({"headers": {}}, 4401)])
def test_a_socket_says_why_it_closes(server, change, code):
    (me,) = seat(server, 1, 3, dealt=False)
    vars(me).update(change)
    with pytest.raises(ConnectionClosed) as closed, me.socket():
        pass
    assert closed.value.rcvd.code == code


@pytest.mark.parametrize(("position", "move"), [(POSITION, "draw"), (LAST_MOVE, "discard R1")])
def test_double_move_from_two_devices_and_again_later(server, position, move):
    me, other, *_ = seat(server, position=position)
    with me.socket() as phone, me.socket() as laptop, other.socket() as theirs:
        for device in (phone, laptop, phone):
            device.send(seq=1, move=move)
        answers = [phone.answer(), laptop.answer(), phone.answer()]
        assert [(answer["ok"], answer["seq"]) for answer in answers] == [(True, 2)] * 3
        theirs.send(type="sync")
        assert theirs.answer()["seq"] == 2


def commit_unannounced(player, move, monkeypatch):
    """As a process does that dies between its commit and its push."""
    monkeypatch.setattr(relay, "tell", lambda rows: None)
    services.submit(player.table, lambda replica: replica.entry(0, "player", move))


def test_lost_push_between_processes_is_found_by_the_next_heartbeat(server, monkeypatch):
    me, other, *_ = seat(server, position=POSITION)
    with other.socket() as socket:
        commit_unannounced(me, "draw", monkeypatch)
        beat = socket.until(lambda message: message.get("type") == "beat")
        assert beat["seq"] == socket.view["seq"] == 2


def test_a_stranger_on_the_channel_does_not_stop_the_news(server):
    with redis.Redis.from_url(server.folder.redis_url) as valkey:
        assert valkey.publish(relay.CHANNEL, b"x")
        seat(server, position=POSITION)
        assert valkey.pubsub_numsub(relay.CHANNEL)[0][1]
    assert "loops failed" not in server.log


def test_a_move_that_loses_the_race_is_stale_and_shows_nothing(server, monkeypatch):
    me, other, *_ = seat(server, position=POSITION)
    with me.socket() as mine, other.socket() as theirs:
        commit_unannounced(me, "take", monkeypatch)
        assert mine.move("draw", 1)["code"] == "stale"
        assert theirs.until(lambda message: "did" in message)["did"] == "take"
        assert timeless(mine.view) == timeless(me.view())
        assert "B1" not in json.dumps(mine.heard).replace(me.table, "")
    assert [entry.text for entry in log.read({me.table: 5})[me.table]] == ["take"]


@pytest.mark.parametrize("old_closes_first", [True, False])
def test_reconnect_race_the_seat_ends_online(server, old_closes_first):
    me, other, *_ = seat(server, position=POSITION)
    with other.socket() as theirs, me.socket() as old:
        if old_closes_first:
            old.connection.close()
            theirs.until(lambda message: message.get("online", [False])[0])
            theirs.until(lambda message: not message.get("online", [True])[0])
        with me.socket() as new:
            old.connection.close()
            assert new.move("draw")["ok"]
            theirs.until(lambda message: "did" in message)
            beat = theirs.until(lambda message: message.get("type") == "beat")
            assert beat["online"] == [True, True, False, False]


def test_leak_two_tables_that_differ_in_hidden_tiles_send_the_same_bytes(server):
    """Seat 0's hand, its private moves and the pile differ; no other viewer can tell."""

    def all_that_the_others_get(hand, stock, moves):
        hands = [hand, *POSITION["hands"][1:]]
        me, *others = seat(server, position=POSITION | {"hands": hands, "stock": stock})
        (spectator,) = seat(server, 1, 3, dealt=False)
        (visitor,) = seat(server, 1, 3, dealt=False)
        spectator.table = visitor.table = me.table
        visitor.http.headers.clear()
        got, viewers = [], [*others, spectator]
        with ExitStack() as stack:
            sockets = [stack.enter_context(viewer.socket()) for viewer in viewers]
            for move in moves:
                me.move(move).raise_for_status()
            for socket in sockets:
                socket.until(lambda message: message.get("did") == "discard K11")
                socket.move("discard R1")
                socket.send(type="arrange")
                socket.answer()
                got += [message for message in socket.heard if message.get("type") != "beat"]
        for viewer in (*viewers, visitor):
            answers = [viewer.get(call) for call in ("", "arrangement", "hint", "record")]
            answers += [viewer.post("rack", groups=["R1 R2 R3"]), viewer.move("add 1 K10", 3)]
            got += [answer.json() | {"http": answer.status_code} for answer in answers]
        own = ("ms", "table", "commitment", "players")
        return json.dumps([{k: v for k, v in each.items() if k not in own} for each in got])

    fidgeting = ["draw", "meld R1 R2 R3", "undo", "discard K11"]
    assert all_that_the_others_get("R1 R2 R3 K10 K11", "B1 B2", fidgeting) == (
        all_that_the_others_get("* * @ Y13 K11", "R9 R10", ["draw", "discard K11"])
    )


def test_a_player_who_is_deleted_in_mid_match_is_nameless_from_then_on(server):
    players = seat(server)
    with players[0].socket():
        name = players[0].view()["players"][1]["name"]
        deletion.delete(Player.objects.get(name=name).pk)
        with players[2].socket() as later:
            for view in (later.view, players[0].view()):
                assert view["players"][1]["name"] == "Anonymous"
