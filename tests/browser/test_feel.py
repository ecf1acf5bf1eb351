"""A table that answers at once, can be followed without reading, and looks after itself."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import OPEN, Line, position, sit

pytestmark = pytest.mark.usefixtures("server_db")

MELDS = [{"seat": 1, "pieces": "K7 K8 K9"}]
START = position("K6 R9 K9 Y9 B2 R1", stock="K1 K2", discards="Y13", melds=MELDS, seats=[OPEN] * 4)
# Notes what the page asks of the device, and each piece that sets off across the table.
WITNESS = """{
  const seen = (window.seen = { tones: 0, buzzes: 0, locks: 0, flights: [] });
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { seen.tones++; start.call(this, at); };
  navigator.vibrate = () => seen.buzzes++;
  navigator.wakeLock.request = async () => (seen.locks++, { release: () => seen.locks-- });
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    const flight = animate.call(this, frames, timing);
    if (!this.matches(".flights > *")) return flight;
    const ends = [1e-3, flight.effect.getComputedTiming().endTime - 1].map((time) => {
      flight.currentTime = time;
      const { x, y, width, height } = this.getBoundingClientRect();
      const there = document.elementFromPoint(x + width / 2, y + height / 2);
      const { spot, seat } = there.closest("[data-spot], [data-seat]").dataset;
      return spot ?? `seat ${seat}`;
    });
    flight.currentTime = 0;
    seen.flights.push([this.dataset.face, ...ends].join(", "));
    return flight;
  };
}"""


def test_moves_show_before_their_answers_and_roll_back_with_the_reason(server, page):
    line = Line(page)
    table, (me, *_) = sit(server, page, START)
    line.hold()
    table.drag(table.stock, table.slot(9))
    expect(table.slot(9)).to_have_accessible_name("Face down")
    table.drag_now(table.tile("K6"), table.meld(1))
    expect(table.meld(1)).to_have_attribute("data-pieces", "K6 K7 K8 K9")
    assert me.view()["phase"] == "draw"
    line.release()
    expect(table.slot(9)).to_have_attribute("data-piece", "K1")
    table.settled().shows(me.view())

    rack = table.slots()
    line.hold()
    table.drag(table.tile("B2"), table.meld(1))
    table.drag_now(table.tile("R1"), table.pool)
    expect(table.pool).to_have_attribute("data-top", "R1")
    assert not {"B2", "R1"} & set(table.slots())
    line.release()
    expect(table.notice).to_contain_text("blue 2 does not fit")
    table.shows(me.view())
    assert table.slots() == rack
    assert [sent["move"] for sent in line.moves] == ["draw", "add 1 K6", "add 1 B2"]


def test_pieces_travel_and_a_turn_announces_itself_until_each_is_turned_off(server, page):
    page.add_init_script(WITNESS)
    start = START | {"hands": ["K6 R9 B2", "K10 K11 R2 R3"], "seats": [OPEN] * 2, "turn": 1}
    table, (me, rival) = sit(server, page, start, people=2, rules="erbil")

    def rival_plays(*moves):
        for move in moves:
            rival.move(move).raise_for_status()
            table.shows(me.view())

    table.tap(table.tile("B2"))
    expect(page).not_to_have_title(re.compile("Your turn"))
    rival_plays("draw", "add 1 K10", "discard K1")
    expect(page).to_have_title(re.compile("Your turn"))
    for marked in (table.meld(1), table.pool):
        expect(marked).to_contain_class("marked")
    table.tap(table.pool)
    table.drag(table.tile("K6"), table.meld(1))
    page.wait_for_function("seen.tones > 0")
    seen = table.settled().page.evaluate("seen")
    assert (seen["buzzes"], seen["locks"]) == (1, 1)
    assert seen["flights"][:4] == [
        "?, stock, seat 1",
        "K10, seat 1, meld",
        "K1, seat 1, pool",
        "K1, pool, slot",
    ]

    table.flip("Sound", "Vibration", "title", "Moving", "last move", "targets", "screen")
    assert page.evaluate("seen.locks") == 0
    page.reload()
    table.connected().tap(table.tile("K1"))
    expect(table.pool).to_contain_class("lit")
    expect(table.pool).to_have_css("box-shadow", "none")
    table.tap(table.pool)
    table.settled()
    rival_plays("draw", "add 1 K11", "discard K2")
    expect(table.meld(1)).to_have_css("box-shadow", "none")
    expect(page).not_to_have_title(re.compile("Your turn"))
    assert page.evaluate("seen") == {"tones": 0, "buzzes": 0, "locks": 0, "flights": []}

    table.flip("Moving")
    page.emulate_media(reduced_motion="reduce")
    table.tap(table.stock)
    assert table.settled().page.evaluate("seen.flights") == []


def test_a_new_release_is_picked_up_once_and_after_your_turn(server, page):
    line = Line(page)
    line.rewrites = {"view": {"release": "newer"}}
    table, (me, *_) = sit(server, page, START)
    table.drag(table.stock, table.slot(10))
    rack = table.settled().slots()
    assert line.sockets == 1
    with page.expect_event("load"):
        me.move("discard B2").raise_for_status()
    table.connected().shows(view := me.view())
    assert table.slots() == [piece.replace("B2", "") for piece in rack]
    table.tap(table.tile("R9"))
    expect(table.tile("R9")).to_have_attribute("aria-pressed", "true")
    assert (line.sockets, view["status"][0]) == (2, "here")
