"""The table by keyboard alone, and as a screen reader tells it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.table_page import DESKTOP, OPEN, position, sit
from tests.support.players import bots_move

pytestmark = pytest.mark.usefixtures("server_db")

RUN = [{"seat": 0, "pieces": "3b 4b 5b 6b"}]
SETS = [{"seat": 0, "pieces": "1o 1c 1e"}]
NINES = "[data-pieces='R9 K9 Y9']"
# A position; keys, each with what shows once they have worked; and how the round's end is told.
ROUNDS = {
    "erbil": (
        {
            "hands": ["R9 B2 K9 Y9 K6 R1", "B7 B8"],
            "cap": "Y5",
            "stock": "B1",
            "melds": [{"seat": 1, "pieces": "K7 K8 K9"}, {"seat": 1, "pieces": "B3 B4 B5"}],
            "seats": [OPEN] * 2,
        },
        [
            ("d", "[data-piece=B1]"),
            ("r Enter ArrowRight ArrowRight Enter ArrowDown ArrowLeft ArrowLeft Enter l", NINES),
            ("ArrowRight Enter m Enter", "[data-pieces^=K6]"),
            ("r ArrowUp Enter m Enter", "[data-pieces^=B2]"),
            ("r ArrowDown" + " ArrowRight" * 9 + " Enter m Enter", "[data-pieces^=B1]"),
            ("r" + " ArrowLeft" * 8 + " Enter f", "dialog"),
        ],
        "You finished",
    ),
    "konkan": (
        {"hands": ["KS KH 9D 10D JD 2C", None], "discards": "KC"},
        [("t", "[data-piece=KC]"), ("s", ".cap.lit"), ("l", ".meld"), ("f", "dialog")],
        "You went out",
    ),
    "chinchon": (
        {"hands": ["1o 2o 3o 12o 12c 12e 4c", None], "stock": "2b", "discards": "7b"},
        [("d", ".closing.lit"), ("f", "dialog")],
        "You closed",
    ),
    "conquian": (
        {"hands": ["12o 12c 12e", "2e 4e"], "melds": RUN + SETS, "discards": "7b"},
        [
            ("t m Enter", "[data-pieces$='6b 7b']"),
            ("r g ArrowDown g l", ".main[data-verb]"),
            ("l", "dialog"),
        ],
        "You won",
    ),
}


@pytest.fixture
def page(new_page):
    return new_page(DESKTOP, touch=False, reduced_motion="reduce")


@pytest.mark.parametrize("rules", ROUNDS)
def test_a_round_by_keyboard_alone(server, page, rules):
    start, steps, ending = ROUNDS[rules]
    table, (me, _) = sit(server, page, start, people=2, rules=rules)
    assert violations(page) == []
    for keys, sign in steps:
        table.keys(keys)
        expect(page.locator(sign).first).to_be_visible()
        table.settled()
    expect(table.dialog.get_by_role("heading")).to_contain_text(ending)
    assert me.view()["sheet"][0]["finisher"] == 0
    assert violations(page) == []


def test_keys_arrange_the_rack_and_the_focus_is_never_lost(server, page):
    table, _ = sit(server, page, position("R1 R2 R3 K5 K6 K7", turn=2))
    table.keys("r Shift+ArrowRight")
    assert table.slots()[:4] == ["R2", "R1", "R3", ""]
    table.keys("Shift+ArrowRight Shift+ArrowRight")
    assert table.slots()[:4] == ["R2", "R3", "", "R1"]
    table.keys("ArrowDown ArrowLeft g Shift+ArrowRight Escape")
    assert table.slots()[11:15] == ["", "K5", "K6", "K7"]
    expect(table.tile("K5")).to_be_focused()
    expect(page.locator(".slot[tabindex='0']")).to_have_count(1)

    table.keys("t")
    expect(table.dialog).to_contain_text("Thrown so far")
    table.keys("Escape")
    expect(table.dialog).to_have_count(0)
    expect(table.tile("K5")).to_be_focused()
    table.flip("Letter keys")
    table.keys("r")
    expect(table.button("Menu")).to_be_focused()


def test_moves_are_announced_and_questions_answered(server, page):
    start = position("R9 K9 Y9 B2", turn=3, stock="K1 K2", seats=[OPEN] * 4)
    start["hands"][3] = "B5 B6 B7 Y1"
    table, players = sit(server, page, start)
    latest = table.log.locator("p").last
    expect(latest).to_contain_text("Your hand: red 9, black 9")
    for move, told in [
        ("draw", "drew"),
        ("meld B5 B6 B7", "laid melds: blue 5, blue 6, blue 7"),
        ("discard Y1", "threw yellow 1 Your turn: draw or take"),
    ]:
        players[3].move(move).raise_for_status()
        expect(latest).to_contain_text(told)
    assert "black 1" not in table.log.text_content()

    for typed, told in [
        (" DRAW ", "You drew black 2"),
        ("meld r9, k9, y\N{ARABIC-INDIC DIGIT NINE}", "You laid melds: red 9, black 9, yellow 9"),
        ("Melds", "Meld 2, You: red 9"),
        ("piles", "Cap: yellow 5, Joker: yellow 4"),
        ("players", "You: 2 in hand, Open 81"),
        ("score", "Us: 0"),
        ("clock", "seconds left"),
        ("help", "discard B1"),
        ("log", "You drew black 2"),
    ]:
        table.settled().type(typed)
        expect(latest).to_contain_text(told)
    for nonsense in ("constructor", "add 9", "finish", "discard R13"):
        table.type(nonsense)
        expect(page.get_by_role("alert").locator(".is-refusal")).to_be_visible()
        table.shows(players[0].view())


def test_a_whole_match_by_typed_moves(server, page):
    settings = {"people": 1, "bots": 1, "bot_ms": 0, "pause_ms": 0, "options": {"rounds": 1}}
    table, (me,) = sit(server, page, rules="quick", **settings)
    table.keys("/")
    while not (view := me.view())["over"]:
        if view["turn"] != view["seat"]:
            page.wait_for_timeout(20)
            continue
        table.reaches(view)
        page.keyboard.insert_text(bots_move(view))
        table.keys("Enter")
        if table.settled().page.locator(".warning").count():
            table.keys("Tab Tab Tab Enter")
        expect(table.screen).not_to_have_attribute("data-seq", str(view["seq"]))
    verdict = "win|won" if view["sides"][0] in view["winners"] else "lost|draw"
    expect(table.log.locator("p").last).to_contain_text(re.compile(verdict))
    assert view["status"][0] == "here"
