"""Conquian, by a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import sit

pytestmark = pytest.mark.usefixtures("server_db")

RUN = [{"seat": 0, "pieces": "3b 4b 5b 6b"}]


def deal(server, page, hand, face_up, **more):
    start = {"hands": [hand, "1e 2e 11c"], "melds": RUN, "discards": face_up} | more
    return sit(server, page, start, people=2, rules="conquian", hints=True)


def laid(table, card):
    return table.page.locator(f".laid[data-piece='{card}']")


def drafted(table, *melds):
    expect(table.page.locator(".meld")).to_have_count(len(melds))
    for place, meld in enumerate(melds):
        expect(table.page.locator(".meld").nth(place)).to_have_attribute("data-pieces", meld)


def test_melds_are_rearranged_by_dragging_with_undo_until_they_are_sent(server, page):
    table, (me, _) = deal(server, page, "6o 12e 1c", "6c")
    seq = me.view()["seq"]
    expect(table.button("Meld")).to_be_disabled()
    table.drag(table.tile("6o"), table.pool)
    table.drag(laid(table, "5b"), laid(table, "6o"))
    drafted(table, "3b 4b 6b", "5b 6c 6o")
    expect(page.locator(".meld.wrong")).to_have_count(2)
    table.tap(table.button("Undo"))
    table.drag(laid(table, "3b"), table.slot(8))
    table.drag(table.tile("1c"), laid(table, "6o"))
    table.drag(laid(table, "1c"), table.slot(8))
    table.drag(laid(table, "6b"), laid(table, "6o"))
    drafted(table, "3b 4b 5b", "6b 6c 6o")
    expect(page.locator(".meld.wrong")).to_have_count(0)
    assert me.view()["seq"] == seq

    table.tap(table.button("Meld"))
    expect(table.screen).to_have_attribute("data-phase", "play")
    expect(page.locator(".own .progress")).to_contain_text("6/11")
    table.drag(table.tile("12e"), table.pool)
    expect(table.pool).to_contain_text("from you")
    table.settled()
    assert me.view()["hand"] == "1c"


def test_melds_are_rearranged_by_tapping_alone(server, page):
    table, (me, _) = deal(server, page, "6o 12e", "6c")
    table.tap(table.pool)
    table.tap(table.tile("6o"))
    table.tap(table.button("New meld"))
    table.tap(laid(table, "6o"))
    table.tap(table.slot(8))
    drafted(table, "3b 4b 5b 6b", "6c")
    table.tap(table.button("Undo"))
    table.tap(table.button("Meld"))
    expect(table.notice).to_contain_text("at least")
    table.tap(laid(table, "6b"))
    table.tap(laid(table, "6o"))
    table.tap(table.button("Meld"))
    expect(table.screen).to_have_attribute("data-phase", "play")
    assert [meld["pieces"] for meld in me.view()["melds"]] == ["3b 4b 5b", "6b 6c 6o"]


def test_no_event_wrecks_a_draft(server, page):
    table, (_, rival) = deal(server, page, "6o 12e", "12o", turn=1, stock="6c")
    table.drag(laid(table, "6b"), table.button("New meld"))
    table.press(table.tile("6o"))
    table.slide(laid(table, "6b"))
    rival.move("pass")
    rival.move("pass")
    expect(table.button("Pass")).to_be_enabled()
    table.release()
    drafted(table, "3b 4b 5b", "6b 6o")
    table.drag(table.pool, laid(table, "6o"))
    drafted(table, "3b 4b 5b", "6b 6c 6o")


def test_a_pass_is_forced_and_a_discard_accepts_the_card(server, page):
    table, (me, rival) = deal(server, page, "6o 12e", "1o 7b")
    table.tap(table.button("Pass"))
    expect(table.screen).to_have_attribute("data-phase", "force")
    rival.move("force")
    expect(page.locator(".prompt")).to_contain_text("Forced")
    expect(table.button("Pass")).to_be_disabled()
    table.drag(table.tile("12e"), page.locator(".dead"))
    drafted(table, "3b 4b 5b 6b 7b")
    assert me.view()["discards"] == "1o 12e"


@pytest.mark.parametrize(("answer", "phase"), [("Force", "forced"), ("Allow", "draw")])
def test_a_pass_is_answered(server, page, answer, phase):
    melds = [{"seat": 1, "pieces": "3b 4b 5b"}]
    table, _ = deal(server, page, "6o", "6b", melds=melds, phase="force")
    table.tap(table.button(answer))
    expect(table.screen).to_have_attribute("data-phase", phase)


def test_french_faces_are_kept_and_spoken_and_the_hint_lights_partners(server, page):
    table, _ = deal(server, page, "7o 1c 11o 12e", "10o")
    expect(table.pool.get_by_role("img")).to_have_accessible_name("sota of oros")
    table.tap(table.button("Menu"))
    table.tap(table.button("French"))
    page.reload()
    expect(table.connected().pool.get_by_role("img")).to_have_accessible_name("jack of diamonds")
    assert table.pool.locator("use").get_attribute("href").endswith(".svg#cJD")
    expect(table.tile("1c")).to_have_accessible_name("ace of hearts")

    table.tap(table.button("Hint"))
    expect(page.locator(".partner")).to_have_count(2)
    lit = page.locator(".partner svg").evaluate_all("all => all.map(e => e.ariaLabel)")
    assert sorted(lit) == ["7 of diamonds", "queen of diamonds"]


def test_an_empty_stock_draws_the_round(server, page):
    table, _ = deal(server, page, "6o", "12o", stock_left=0)
    table.tap(table.button("Pass"))
    expect(table.dialog.get_by_role("heading")).to_have_text("The round is drawn")
