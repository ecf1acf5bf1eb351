import httpx
import msgspec
import pytest

from games.tables import schema
from tests.support.players import play_until, seat
from tests.support.server import eventually
from tests.support.views import patched

pytestmark = pytest.mark.usefixtures("server_db")


@pytest.fixture
def me(server):
    (me,) = seat(server, 1, 3, options={"rounds": 2}, bot_ms=0, pause_ms=0)
    for call in ("record", "replay", "review"):
        assert me.get(call).json()["code"] == "not_over"
    play_until([me])
    return me


def as_visitor(me, call):
    return httpx.get(f"{me.url}/api/v1/tables/{me.table}/{call}")


def test_a_replay_comes_to_the_final_view_from_any_seat_or_with_all_hands_open(me):
    record = as_visitor(me, "record").json()
    for query, hands in (("?seat=0", None), ("?seat=0&open=true", record["deals"][0])):
        replay = as_visitor(me, f"replay{query}").json()
        msgspec.convert(replay, schema.Replay)
        view, first = replay["view"], replay["events"][0]
        assert [sorted(hand.split()) for hand in first.get("hands", [])] == [
            sorted(hand.split()) for hand in hands or []
        ]
        for event in replay["events"]:
            view = patched(view, event)
            assert record["log"][event["entry"] - 1][1] == event.get("by")
        assert view | {"hints": True} == me.view() | {
            k: view[k] for k in view.keys() & {"entry", "hands"}
        }
    assert as_visitor(me, "replay?seat=2").json()["events"][0]["hand"] == record["deals"][0][2]
    assert as_visitor(me, "replay").json()["events"][0]["hand"] == ""
    assert [as_visitor(me, f"replay?seat={bad}").status_code for bad in (4, -1, "x")] == [400] * 3


def test_the_review_is_computed_by_the_workers(me):
    eventually(lambda: as_visitor(me, "review").json()["ready"])
    review = msgspec.convert(as_visitor(me, "review").json(), schema.Review)
    assert [len(each.nearness) for each in review.seats] == [len(me.view()["sheet"])] * 4
    assert all(each.decisions and 0 < each.score <= 100 for each in review.seats)
