"""Card Konkan and Hand, by a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import sit

pytestmark = pytest.mark.usefixtures("server_db")

OPEN = [{"opened": 51}, {"opened": 60}]


def deal(server, page, hand, rules="konkan", **start):
    start = {"hands": [hand, None], "phase": "play"} | start
    table, (me, _) = sit(server, page, start, people=2, rules=rules, hints=True)
    return table, me


def test_a_take_must_be_melded_or_undone_and_an_opening_is_one_move(server, page):
    table, me = deal(server, page, "KS KH 2C 9D 10D JD 5S", phase="draw", discards="3H KC")
    table.tap(table.pool)
    expect(page.locator(".prompt")).to_have_text("Meld it, or undo")
    table.drag(table.tile("2C"), table.pool)
    expect(table.notice).to_contain_text("must be laid at once")
    table.arrange(59)
    table.hold("KH")
    table.slide(table.zone)
    table.release()
    expect(table.notice).to_contain_text("These melds make 30")
    expect(table.button("Undo")).to_be_enabled()
    table.tap(table.button("Lay"))
    expect(table.seat(0)).to_contain_text("Open 59")
    table.drag(table.tile("2C"), table.pool)
    expect(table.pool).to_have_attribute("data-top", "2C")
    table.settled().shows(me.view())


def test_undo_puts_the_taken_card_back(server, page):
    table, _ = deal(server, page, "KS 2C", phase="draw", discards="3H")
    table.drag(table.pool, table.slot(6))
    expect(table.slot(6)).to_have_attribute("data-piece", "3H")
    table.tap(table.button("Undo"))
    expect(table.pool).to_have_attribute("data-top", "3H")
    expect(page.locator(".prompt")).to_have_text("Your turn: draw")


@pytest.mark.parametrize(("answer", "meld"), [("A set", "set 7S * *"), ("up to it", "* * 7S")])
def test_the_player_says_what_two_jokers_stand_for(server, page, answer, meld):
    table, _ = deal(server, page, "* 7S * 7H 8S 2C", seats=OPEN)
    table.hold("7S")
    table.slide(table.zone)
    table.release()
    table.tap(table.dialog.get_by_role("button", name=answer))
    expect(table.meld(1)).to_have_attribute("data-pieces", meld)
    expect(table.meld(1).locator(".playing-card")).to_have_count(3)


def test_a_swap_and_a_refusal_in_words(server, page):
    melds = [{"seat": 1, "pieces": "9H * JH"}]
    table, _ = deal(server, page, "10H 2C QD", seats=OPEN, melds=melds)
    table.tap(table.tile("10H"))
    table.tap(table.meld(1))
    expect(table.tile("*")).to_be_visible()
    table.drag(table.tile("QD"), table.meld(1))
    expect(table.notice).to_contain_text("queen of diamonds does not fit")
    expect(table.notice.get_by_role("img", name="10 of hearts")).to_be_visible()


def test_a_touch_on_a_cards_overhang_selects_that_card(server, page):
    table, _ = deal(server, page, "10H 2C")
    table.tap(table.tile("10H"), across=1.4)
    expect(table.tile("10H")).to_have_attribute("aria-pressed", "true")


def test_a_hand_under_the_bar_goes_out_in_one_tap(server, page):
    hand = "AS 2S 3S AH 2H 3H 4H AD 2D 3D AC 2C 3C 4C KD"
    table, _ = deal(server, page, hand, "hand", round=5, totals=[140, -120])
    table.tap(table.circle)
    expect(table.cap).to_contain_class("lit")
    expect(table.button("Lay")).to_be_disabled()
    table.tap(table.cap)
    expect(table.dialog.get_by_role("heading")).to_have_text("You share the win")
    expect(table.dialog.locator(".payment b")).to_have_text(["\N{MINUS SIGN}60", "+200"])
    expect(table.dialog.locator("tbody i")).to_have_text("Hand")


def test_the_hint_groups_the_hand_and_says_why(server, page):
    table, me = deal(server, page, "KS 2C KH 9D KC 10D JD")
    why = me.get("hint").json()["why"]
    table.tap(table.button("Hint"))
    expect(table.notice).to_contain_text(f"Go out, discarding the 2 of clubs. {why[:8]}")
    expect(table.tile("2C")).to_have_attribute("aria-pressed", "true")
    table.tap(table.cap)
    expect(table.dialog.get_by_role("heading")).to_have_text("You went out")
