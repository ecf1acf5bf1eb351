"""What has gone wrong at other tables, tried in each game with a finger."""

from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.table_page import PHONE, SIDEWAYS, Line, point_on, sit
from tests.browser.test_card_screens import CROWDED as CROWDED_CARDS
from tests.browser.test_screen import CROWDED as CROWDED_TILES

pytestmark = pytest.mark.usefixtures("server_db")


class Game(NamedTuple):
    start: dict
    rivals_turn: tuple[str, str]
    # What to tap then, and the move that it makes.
    target: str = ".stock"
    move: str = "draw"


GAMES = {
    "erbil": Game(
        {"hands": ["R1 K5 B9 Y13", None], "cap": "Y5", "stock": "Y1 Y2"}, ("draw", "discard Y1")
    ),
    "konkan": Game({"hands": ["AS 5H 9D KC", None], "stock": "2H 3H"}, ("draw", "discard 2H")),
    "chinchon": Game(
        {"hands": ["1o 3c 5e 7b 10o 11c 12e", None], "stock": "1b 2b", "discards": "4b"},
        ("draw", "discard 1b"),
    ),
    "conquian": Game(
        {"hands": ["6o 12e 1c 3b", "1e 2e 11c"], "discards": "12o", "stock": "6c 7c"},
        ("pass", "pass"),
        "[data-verb=pass]",
        "pass",
    ),
}
CROWDED = {"erbil": CROWDED_TILES, **CROWDED_CARDS}
# Whether the marks of an element's text, or its pieces, stand from left to right as written.
IN_ORDER = """(element) => {
  const pieces = [...element.querySelectorAll("[data-face]")];
  const letters = pieces.length ? [] : [...element.textContent].map((_, at) => {
    const range = new Range();
    range.setStart(element.firstChild, at);
    range.setEnd(element.firstChild, at + 1);
    return range;
  });
  const lefts = [...pieces, ...letters].map((each) => each.getBoundingClientRect().left);
  return lefts.length > 1 && lefts.every((left, at) => !at || left > lefts[at - 1]);
}"""


def deal(server, page, rules):
    return sit(server, page, GAMES[rules].start | {"turn": 1}, people=2, rules=rules)


@pytest.mark.parametrize("rules", GAMES)
def test_rack_reset_no_event_or_reload_changes_the_order_or_the_held_piece(server, page, rules):
    table, (me, rival) = deal(server, page, rules)
    first, held, *_ = table.slots()
    table.drag(table.tile(first), table.slot(10))
    rack = table.slots()
    assert rack[10] == first

    table.press(table.tile(held))
    table.slide(table.zone)
    for move in GAMES[rules].rivals_turn:
        rival.move(move).raise_for_status()
        table.shows(me.view())
        assert table.slots() == rack
        expect(page.locator("#carried [data-face]")).to_have_attribute("data-face", held)
    table.slide(table.slot(8))
    table.release()
    rack[1], rack[8] = "", held
    assert table.slots() == rack
    page.reload()
    assert table.connected().slots() == rack


@pytest.mark.parametrize("rules", GAMES)
def test_frozen_touch_the_next_tap_works(server, page, rules):
    table, _ = deal(server, page, rules)
    rack = table.slots()

    def add_a_finger():
        table.send_touch("touchStart", table.point, {"x": 200, "y": 200})
        table.release()

    def rotate():
        width, height = PHONE if page.viewport_size["width"] == SIDEWAYS[0] else SIDEWAYS
        page.set_viewport_size({"width": width, "height": height})
        table.release()

    for upset in (lambda: table.send_touch("touchCancel"), add_a_finger, rotate):
        for stage in ("pressed", "held", "dragging"):
            (table.hold(rack[0]) if stage == "held" else table.press(table.slot(0)))
            if stage == "dragging":
                table.slide(table.seat(1))
            upset()
            expect(page.locator("#carried [data-face]")).to_have_count(0)
            was = table.slot(1).get_attribute("aria-pressed")
            table.tap(table.slot(1))
            expect(table.slot(1)).not_to_have_attribute("aria-pressed", was)
            assert table.slots() == rack
            assert page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
            table.keys("Escape")


@pytest.mark.parametrize("rules", GAMES)
def test_lost_push_and_dead_socket_both_mend_themselves(server, page, rules):
    line, game = Line(page), GAMES[rules]
    table, (me, rival) = deal(server, page, rules)
    line.drops_push = lambda message: "type" not in message
    for move in game.rivals_turn:
        rival.move(move).raise_for_status()
    table.shows(before := me.view())
    assert line.sockets == 1

    line.drops_push = line.drops_command = lambda message: True
    table.tap(page.locator(game.target))
    expect(page.locator(".banner")).to_have_text("Reconnecting…")
    line.drops_push = line.drops_command = lambda message: False
    table.connected().settled().shows(after := me.view())
    assert after["seq"] == before["seq"] + 1
    assert len(line.moves) > 1
    assert {(sent["seq"], sent["move"]) for sent in line.moves} == {(before["seq"], game.move)}


@pytest.mark.parametrize(("locale", "scheme"), [("ckb", "light"), ("ar", "dark")])
@pytest.mark.parametrize("rules", GAMES)
def test_right_to_left_words_mirror_and_the_table_does_not(server, new_page, rules, locale, scheme):
    page = new_page(locale=locale, color_scheme=scheme, reduced_motion="reduce")
    table, _ = sit(server, page, CROWDED[rules], rules=rules, hints=True)
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    right, partner, left = (point_on(table.seat(number))["x"] for number in (1, 2, 3))
    assert left < partner < right
    assert point_on(table.slot(0))["x"] < point_on(table.slot(10))["x"]
    assert table.seat(0).get_by_role("timer").evaluate(IN_ORDER)
    assert page.locator(".meld, .older").first.evaluate(IN_ORDER)
    assert point_on(page.locator(".totals"))["x"] < point_on(page.locator(".heading"))["x"]
    expect(page.locator(".status")).to_have_css("direction", "rtl")
    assert table.misfits() == violations(page) == []

    table.tap(page.locator(".heading button"))
    expect(table.dialog).to_have_css("direction", "rtl")
    assert table.misfits() == violations(page) == []
    page.set_viewport_size({"width": SIDEWAYS[0], "height": SIDEWAYS[1]})
    table.tap(table.dialog.locator(".dismiss"))
    expect(table.dialog).to_have_count(0)
    assert table.misfits() == []
