"""The page on a bad network, and on a device whose clocks lie."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import Line, point_on, position, sit
from tests.support.server import eventually

pytestmark = pytest.mark.usefixtures("server_db")

START = position("R9 K9 Y9 B2 B7 R1", stock="K1 K2 K3", discards="Y13")
SCRIPT = [(0, "draw"), (0, "meld R9 K9 Y9"), (0, "undo"), (0, "discard B2"), (1, "draw")]

LYING_CLOCKS = """
  const wall = Date.now, ticks = performance.now.bind(performance);
  Object.assign(window, { skew: 3600e3, missed: 0 });
  Date.now = () => wall() + skew;
  performance.now = () => ticks() - missed;
"""
NEXT_READING = """clock => new Promise((resolve) => {
  new MutationObserver(() => resolve(Number(clock.textContent)))
    .observe(clock, { characterData: true, childList: true, subtree: true });
})"""


@pytest.fixture
def line(page):
    return Line(page)


def is_event(message):
    return "type" not in message


def test_lost_push_each_as_the_last_is_made_good_by_the_next_beat(server, page, line):
    table, players = sit(server, page, START)
    line.drops_push = is_event
    for seat, move in SCRIPT:
        players[seat].move(move).raise_for_status()
        table.shows(players[0].view())
    assert line.sockets == 1


@pytest.mark.parametrize("lost", range(len(SCRIPT) - 1))
def test_lost_push_a_gap_is_noticed_without_a_beat(server, page, line, lost):
    table, players = sit(server, page, START)
    seq = players[0].view()["seq"] + 1 + lost
    line.drops_push = lambda m: m.get("type") == "beat" or (is_event(m) and m["seq"] == seq)
    for seat, move in SCRIPT:
        players[seat].move(move).raise_for_status()
    table.shows(players[0].view())
    assert {"type": "sync"} in line.commands


def test_lost_push_an_acknowledgement_a_refusal_and_an_answer(server, page, line):
    table, (me, *_) = sit(server, page, START)
    line.drop_once(lambda message: message.get("type") == "error")
    table.drag(table.tile("B2"), table.pool)
    expect(table.notice).to_contain_text("Start your turn by drawing")

    line.drop_once(lambda message: message.get("ok"))
    table.tap(table.stock)
    expect(table.tile("K1")).to_be_visible()
    table.shows(me.view())

    line.drop_once(lambda message: message.get("type") == "rack")
    table.drag(table.tile("Y9"), table.tile("R9"), across=0.1)
    expect(table.circle.locator("b")).to_have_text("27")
    assert line.sockets == 1


def test_a_push_that_comes_twice_counts_once(server, page, line):
    table, players = sit(server, page, START)
    line.copies = 2
    for seat, move in SCRIPT:
        players[seat].move(move).raise_for_status()
    table.shows(players[0].view())


@pytest.mark.parametrize(
    ("target", "event"), [("window", "online"), ("document", "visibilitychange")]
)
def test_waking_up_opens_a_new_socket_at_once(server, page, target, event):
    table, _ = sit(server, page, START)
    with page.expect_websocket():
        page.evaluate(f"{target}.dispatchEvent(new Event('{event}'))")
    table.connected().tap(table.stock)
    expect(table.tile("K1")).to_be_visible()


def test_a_page_that_is_sent_away_dials_again_without_knocking(server, page):
    sockets, knocks = [], []
    page.route_web_socket("**/ws/tables/*", lambda it: (sockets.append(it), it.connect_to_server()))
    page.on("request", lambda request: request.url.endswith("/livez") and knocks.append(request))
    table, _ = sit(server, page, START)
    sockets[0].close(code=1012)
    eventually(lambda: page.title() and len(sockets) == 2)
    table.connected().tap(table.stock)
    expect(table.tile("K1")).to_be_visible()
    assert not knocks


@pytest.mark.parametrize(
    ("pile", "move", "piece"), [("stock", "draw", "K1"), ("pool", "take", "Y13")]
)
def test_double_move_a_double_tap_sends_one(server, page, line, pile, move, piece):
    table, (me, *_) = sit(server, page, START)
    table.tap(table.tile("B2"))
    page.mouse.dblclick(**point_on(getattr(table, pile)), delay=30)
    expect(table.tile(piece)).to_be_visible()
    table.settled().shows(me.view())
    assert [sent["move"] for sent in line.moves] == [move]


def test_double_move_a_reload_before_the_acknowledgement(server, page, line):
    table, (me, *_) = sit(server, page, START)
    before = me.view()
    line.drops_push = lambda message: True
    table.tap(table.stock)
    table.tap_again(table.stock)
    expect(table.screen).to_have_attribute("aria-busy", "true")
    assert len(line.moves) == 1
    line.drops_push = lambda message: False
    page.reload()

    expect(table.connected().tile("K1")).to_be_visible()
    after = me.view()
    assert (after["seq"], after["stock_left"]) == (before["seq"] + 1, before["stock_left"] - 1)
    table.shows(after)


def test_clock_race_no_more_time_is_shown_than_there_is(server, page, line):
    page.add_init_script(LYING_CLOCKS)
    table, (me, *_) = sit(server, page, START)
    clock = table.seat(0).get_by_role("timer")

    def spare_seconds():
        left = me.view()["ms"] / 1000
        return left - clock.evaluate(NEXT_READING)

    assert 0 <= spare_seconds() < 30
    # The wall clock is set back; then a sleep leaves the monotonic one a minute behind.
    line.drops_push = lambda message: True
    for lie in ("skew = -3600e3", "missed += 60e3"):
        page.evaluate(lie)
        assert 0 <= spare_seconds() < 30

    # A leap forward may shorten it, until the server is next heard.
    page.evaluate("skew += 200e3")
    expect(clock).to_have_text(re.compile(r"^\d\d$"))
    line.drops_push = lambda message: False
    expect(clock).to_have_text(re.compile(r"^2\d\d$"))
    assert spare_seconds() >= 0
