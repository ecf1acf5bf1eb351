import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import msgspec
import pytest

from games.rules import commands
from games.tables import schema
from games.tables.models import LogEntry, Result, Seat
from tests.games.tables.positions import HAND, LAST_MOVE, POSITION
from tests.support.players import play_until, seat

pytestmark = pytest.mark.usefixtures("server_db")


def error(answer):
    assert set(answer.json()) == {"code", "message"}
    return answer.status_code, answer.json()["code"]


def test_a_seat_sees_its_own_hand_and_a_spectator_none(server):
    me, other, *_ = seat(server, position=POSITION)
    (stranger,) = seat(server, 1, 3, dealt=False)
    stranger.table = me.table
    assert [each.view()["hand"] for each in (me, other, stranger)] == [HAND, "B7 B8 Y1", ""]
    assert msgspec.convert(me.view(), schema.TableView).can == ["draw", "take"]
    assert error(stranger.move("draw")) == (403, "not_seated")
    assert error(stranger.post("quit")) == (403, "not_seated")
    assert httpx.get(f"{server.url}/api/v1/tables/{me.table}").status_code == 401
    me.table = "nowhere"
    assert error(me.get()) == error(me.get("record")) == (404, "not_found")


def test_bad_commands_get_a_clear_error_and_change_nothing(server):
    me, other, *_ = seat(server, position=POSITION)
    before = me.view() | {"ms": 0}
    assert error(me.post("moves", move="draw")) == (400, "malformed")
    assert error(me.post("moves", seq="1", move="draw")) == (400, "malformed")
    assert error(me.move("x" * 100_000)) == (413, "too_large")
    assert error(me.move("fly\0")) == (422, "bad_move")
    assert error(me.move("discard R1")) == (422, "draw_first")
    assert error(me.move("timeout")) == (422, "clock_only")
    assert error(other.move("draw")) == (422, "not_your_turn")
    assert error(me.move("draw", seq=0)) == error(me.move("draw", seq=2**70)) == (409, "stale")
    assert error(me.post("entropy", entropy="zz")) == (400, "malformed")
    assert error(me.post("entropy", entropy="ab")) == (409, "too_late")
    assert error(me.get("record")) == (409, "not_over")
    assert error(me.get("hint")) == (403, "no_hints")
    assert me.view() | {"ms": 0} == before


def test_double_move_in_sequence_and_at_once(server):
    me, *_ = seat(server, position=POSITION)
    moves = list(enumerate(["draw", "meld R1 R2 R3", "undo", "discard B1"], 1))
    with ThreadPoolExecutor(4) as pool:
        for seq, move in moves:
            answers = pool.map(me.move, [move] * 4, [seq] * 4)
            assert [answer.json() for answer in answers] == [{"seq": seq + 1}] * 4
    for seq, move in moves:
        assert me.move(move.upper(), seq).json() == {"seq": seq + 1}
    assert error(me.move("take", 1)) == (409, "stale")
    assert LogEntry.objects.filter(table_id=me.table, actor="player").count() == len(moves)


def test_a_careful_move_is_held_back_until_it_is_confirmed(server):
    me, *_ = seat(server, position=POSITION)
    me.move("draw")
    assert error(me.move("add 1 K10", careful=True)) == (428, "would_start_konkan")
    assert not me.view()["seats"][0]["konkan"]
    assert me.move("add 1 K10").status_code == 200
    assert me.view()["seats"][0]["konkan"]


def test_the_server_weighs_and_arranges_a_rack(server):
    me, *_ = seat(server, position=POSITION)
    groups = ["r3 r1 r2", "K10 K11", "B1 B2 B3 B4 B5 B6", "Y2 Y3 Y4", "?"]
    assert me.post("rack", groups=groups).json()["groups"] == [
        {"pieces": "r3 r1 r2", "value": 15, "lay": "R1 R2 R3"},
        None,
        {"pieces": "B1 B2 B3 B4 B5 B6", "value": 30, "lay": "B1 B2 B3 / B4 B5 B6"},
        None,
        None,
    ]
    assert me.get("arrangement").json() == {"melds": ["R1 R2 R3"], "rest": "K10 K11"}


def test_hints_play_a_whole_match_against_bots_and_its_record_verifies(server, tmp_path):
    times = {"bot_ms": 0, "pause_ms": 0, "gather_ms": 300_000}
    (me,) = seat(server, 1, 3, options={"rounds": 1}, dealt=False, **times)
    commitment = me.view()["commitment"]
    assert me.post("entropy", entropy="C0FFEE").status_code == 204
    while not play_until([me], lambda v: v["over"] or v["turn"] == 0, moving=False)["over"]:
        assert me.move(me.get("hint").json()["move"]).status_code == 200

    view, record = me.view(), me.get("record").json()
    msgspec.convert(view, schema.TableView)
    msgspec.convert(record, schema.MatchRecord)
    assert [each["bot"] for each in view["players"]] == [None, "regular", "regular", "regular"]
    assert (record["commitment"], record["entropy"][0]) == (commitment, "c0ffee")
    assert record["totals"] == view["totals"] == Result.objects.get(table=me.table).totals
    assert me.http.get("me").json()["table"] is None
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert commands.verify(tmp_path / "record.json") == 0


@pytest.mark.parametrize("attempt", range(3))
def test_double_ending_all_endings_at_once_give_one_result(server, attempt):
    players = seat(server, position=LAST_MOVE)
    with players[0].socket() as socket, ThreadPoolExecutor(6) as pool:
        endings = [lambda: socket.move("discard R1", 1), lambda: players[0].move("discard R1", 1)]
        endings += [lambda player=player: player.post("quit") for player in players]
        for ending in [pool.submit(ending) for ending in endings[:: -1 if attempt else 1]]:
            ending.result()
    result, record = Result.objects.get(table=players[0].table), players[0].get("record").json()
    assert result.winners == record["winners"] == ([] if result.abandoned else [0])
    assert not Seat.objects.filter(table=result.table, live=True).exists()


def test_whoever_quits_is_free_and_a_bot_finishes_the_seat(server):
    quitter, *others = seat(server, position=POSITION, bot_ms=0)
    assert quitter.post("quit").status_code == quitter.post("quit").status_code == 204
    assert quitter.http.get("me").json()["table"] is None
    view = play_until(others, lambda view: view["turn"] == 1, moving=False)
    assert view["status"] == ["left", "here", "here", "here"]
    assert error(quitter.move("draw")) == (422, "left")


def test_a_table_that_everyone_has_left_ends_by_itself(server):
    players = seat(server, clock={"draw": 0.05, "throw": 0.05}, bot_ms=0, stakes=True)
    view = play_until(players[:1], moving=False)
    result = Result.objects.get(table=view["table"])
    assert (view["winners"], result.abandoned, result.left) == ([], True, [0, 1, 2, 3])
