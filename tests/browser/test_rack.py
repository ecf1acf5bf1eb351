"""The rack is the player's own: nothing but their hand moves it."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import OPEN, position, sit

pytestmark = pytest.mark.usefixtures("server_db")

HAND = "R1 R2 R3 R5 R6 R7 K1 K2 K3 K4 K5 K6 K7 R1"


def test_tiles_go_into_any_order_and_groups_out_of_turn(server, page):
    table, _ = sit(server, page, position(HAND, turn=2))
    table.drag(table.tile("K1"), table.tile("R2"), across=0.2)
    table.drag(table.tile("R1"), table.tile("R3"), across=0.8)
    assert table.slots()[:8] == ["", "K1", "R2", "R3", "R1", "R5", "R6", "R7"]

    table.drag(table.tile("K1"), table.slot(10))
    for piece in ("R5", "R6", "R7"):
        table.tap(table.tile(piece))
    table.drag(table.tile("R6"), table.slot(7))
    assert table.slots()[:11] == ["", "", "R2", "R3", "R1", "", "R5", "R6", "R7", "", "K1"]
    expect(page.locator(".group-mark")).to_have_text(["15", "18"])
    expect(table.circle.locator("b")).to_have_text("33")


def test_no_move_on_the_rack_loses_or_copies_a_tile(server, page):
    sit(server, page)
    broken = page.evaluate("""async () => {
      const { layOut, move, heldIn } = await import("/static/tables/slots.js");
      const tiles = Array.from({ length: 15 }, (_, id) => ({ id, piece: `${id}` }));
      let slots = layOut([], tiles), seed = 1;
      const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
      for (let step = 0; step < 5000; step++) {
        const moved = tiles.slice(below(15)).slice(0, 1 + below(15));
        slots = move(slots, moved, below(22), below(2) === 1);
        const held = heldIn(slots), first = slots.indexOf(moved[0]);
        const together = moved.length > 11 || moved.every((tile, n) => slots[first + n] === tile);
        if (slots.length !== 22 || held.length !== 15 || new Set(held).size !== 15 || !together) {
          return step;
        }
      }
    }""")
    assert broken is None


def test_rack_reset_no_event_or_reload_changes_the_order_or_the_held_tile(server, page):
    start = position(HAND, turn=1, stock="Y1 Y2", seats=[{}, OPEN, OPEN, OPEN])
    start["hands"][1] = "B5 * B7 B8 B6 Y13 Y12"
    table, players = sit(server, page, start)
    table.drag(table.tile("R5"), table.slot(10))
    rack = table.slots()
    script = [(1, move) for move in ("draw", "meld B5 * B7", "add 1 B8", "swap 1 B6", "discard Y1")]
    script += [(2, "take"), (2, "undo"), (2, "draw"), (2, "discard Y2"), (3, "take")]
    script += [(3, "discard Y2")]

    table.press(table.tile("K3"))
    table.slide(table.zone)
    for seat, move in script:
        players[seat].move(move).raise_for_status()
        table.shows(players[0].view())
        assert table.slots() == rack
        expect(page.locator("#carried").get_by_label("black 3")).to_be_visible()
    table.slide(table.slot(20))
    table.release()
    rack[rack.index("K3")], rack[20] = "", "K3"
    assert table.slots() == rack

    page.reload()
    assert table.connected().slots() == rack
    players[0].move("take").raise_for_status()
    table.shows(players[0].view())
    assert [piece.replace("Y2", "") for piece in table.slots()] == rack


def test_of_two_twins_the_one_that_was_thrown_goes(server, page):
    table, _ = sit(server, page, position(HAND, phase="play"))
    table.drag(table.slot(0), table.pool)
    expect(table.pool).to_have_attribute("data-top", "R1")
    assert table.slots().index("R1") == 17


def test_a_tile_that_is_played_from_under_the_finger_drops_nothing(server, page):
    table, (me, *_) = sit(server, page, position(HAND, phase="play"))
    table.press(table.tile("K3"))
    table.slide(table.slot(9))
    me.move("discard K3").raise_for_status()
    table.shows(me.view())
    table.release()
    table.shows(me.view())
