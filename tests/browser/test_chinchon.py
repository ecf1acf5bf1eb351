"""Chinchón, by a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import sit

pytestmark = pytest.mark.usefixtures("server_db")


def deal(server, page, hand, **more):
    start = {"hands": [hand, "5e 6e 7e 1b 10b 11c 3c"], "discards": "7b"} | more
    table, _ = sit(server, page, start, people=2, rules="chinchon")
    return table, page.locator("[data-spot=close]")


@pytest.mark.parametrize(("chosen", "points"), [(None, "+2"), ("2b", "+4")])
def test_close_shows_the_total_and_uses_the_chosen_card_or_the_best(server, page, chosen, points):
    table, close = deal(server, page, "1o 2o 3o 12o 12c 12e 4c", stock="2b")
    expect(close).to_contain_text("4 unmatched")
    table.tap(table.stock)
    expect(close).to_contain_text("2 unmatchedwithout the 4 of copas")
    if chosen:
        table.tap(table.tile(chosen))
        expect(close).to_contain_text("4 unmatchedwithout the 2 of bastos")
    table.tap(close)
    expect(table.dialog.get_by_role("heading")).to_have_text("You closed")
    expect(table.dialog.locator(".payment b")).to_have_text([points, "+24"])
    theirs = table.dialog.locator(".payment").last
    expect(theirs.locator(".spread > .pieces").get_by_role("img")).to_have_count(3)
    expect(theirs.locator(".counted").get_by_role("img")).to_have_count(4)
    assert table.misfits() == []


def test_a_close_that_is_too_high_is_explained(server, page):
    table, close = deal(server, page, "1o 2o 3o 12o 12c 6c 4c")
    table.drag(table.pool, table.slot(9))
    expect(table.slot(9)).to_have_attribute("data-piece", "7b")
    expect(close).not_to_contain_class("lit")
    table.tap(close)
    expect(table.notice).to_contain_text("would total 27")
    table.drag(table.tile("12c"), table.pool)
    expect(table.pool).to_have_attribute("data-top", "12c")


def test_a_chinchon_wins_at_once(server, page):
    table, close = deal(server, page, "1o 2o 3o 4o 5o 6o 7o 4c", phase="play")
    table.drag(table.tile("4c"), close)
    expect(table.dialog.get_by_role("heading")).to_have_text("You won!")
    expect(table.dialog.locator("tbody")).to_contain_text("Chinchón!")
