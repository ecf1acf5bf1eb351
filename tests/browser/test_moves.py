"""Every kind of move, made with a finger or a mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import DESKTOP, OPEN, PHONE, position, sit

pytestmark = pytest.mark.usefixtures("server_db")

OPENING = "R9 B2 K9 B10 K7 Y9 B11 K8 Y13 B12 K9 R1 Y6 R4"
ALL_OPEN = [OPEN, OPEN, {}, {}]


@pytest.fixture(params=["finger", "mouse"])
def either(request, new_page):
    return new_page(PHONE) if request.param == "finger" else new_page(DESKTOP, touch=False)


def test_a_turn_by_dragging_opens_group_by_group(server, either):
    table, (me, *_) = sit(server, either, position(OPENING, stock="K2"))
    expect(table.seat(0)).to_contain_text("Bar 81")
    table.drag(table.stock, table.slot(9))
    expect(table.slot(9)).to_have_attribute("data-piece", "K2")
    table.arrange(81)

    for piece, note in [("R9", "27 of 81"), ("B11", "57 of 81")]:
        table.hold(piece)
        table.slide(table.zone, across=0.05)
        table.release()
        expect(table.zone).to_contain_text(note)
    expect(table.page.locator(".meld.provisional")).to_have_count(2)
    table.hold("K8")
    table.slide(table.meld(1))
    table.release()
    expect(table.seat(0)).to_contain_text("Open 81")
    expect(table.page.locator(".meld.provisional")).to_have_count(0)

    table.drag(table.tile("Y13"), table.pool)
    expect(table.seat(1)).to_have_attribute("aria-current", "true")
    assert table.melds() == ["R9 K9 Y9", "B10 B11 B12", "K7 K8 K9"]
    table.shows(me.view())


def test_a_turn_by_tapping_alone(server, either):
    start = position("K5 R1 K6 B9 K7 Y1", discards="R13 K8", seats=ALL_OPEN)
    table, (me, *_) = sit(server, either, start)
    table.tap(table.pool)
    for piece in ("K5", "K6", "K7", "K8"):
        table.tap(table.tile(piece))
    table.tap(table.slot(5))
    assert table.slots()[5:9] == ["K5", "K6", "K7", "K8"]
    expect(table.circle.locator("b")).to_have_text("26")

    for piece in ("K6", "K7", "K8"):
        table.tap(table.tile(piece))
    table.tap(table.zone)
    expect(table.meld(1)).to_have_attribute("data-pieces", "K6 K7 K8")
    table.tap(table.tile("K5"))
    expect(table.meld(1)).to_contain_class("lit")
    table.tap(table.meld(1))
    expect(table.meld(1)).to_have_attribute("data-pieces", "K5 K6 K7 K8")
    table.tap(table.tile("B9"))
    table.tap(table.pool)
    expect(table.pool).to_have_attribute("data-top", "B9")
    table.settled()
    assert me.view()["hand"] == "R1 Y1"


def test_lay_sends_every_group_and_splits_a_long_run(server, page):
    hand = "R6 R7 R8 R9 R10 R11 R12 B1 K10 B10 Y10"
    table, (me, *_) = sit(server, page, position(hand, phase="play"))
    table.drag(table.tile("R12"), table.slot(6))
    table.drag(table.tile("B1"), table.slot(20))
    expect(table.circle.locator("b")).to_have_text("90")
    table.tap(table.button("Lay"))
    expect(table.seat(0)).to_contain_text("Open 90")
    assert table.melds() == ["R6 R7 R8 R9", "R10 R11 R12", "K10 B10 Y10"]
    assert me.view()["hand"] == "B1"


def test_a_failed_opening_is_warned_of_and_can_be_undone(server, page):
    table, (me, *_) = sit(server, page, position("R9 K9 Y9 B2 B7 R1", phase="play"))
    rack = table.slots()

    def lay_short_and_throw():
        table.hold("K9")
        table.slide(table.zone)
        table.release()
        expect(table.zone).to_contain_text("54 more to open")
        table.drag(table.tile("B2"), table.pool)
        expect(table.dialog).to_contain_text("Your melds make 27, short of the bar of 81.")

    lay_short_and_throw()
    table.tap(table.button("Go back"))
    table.tap(table.button("Undo"))
    expect(table.meld(1)).to_have_count(0)
    assert table.slots() == rack
    assert not me.view()["seats"][0]["eliminated"]

    lay_short_and_throw()
    table.tap(table.button("Play it"))
    expect(table.seat(0)).to_contain_text("Ghost")


def test_konkan_is_warned_of_and_turns_the_circle_red(server, page):
    table, _ = sit(server, page, position(OPENING, discards="Y2"))
    table.drag(table.pool, table.slot(10))
    expect(table.slot(10)).to_have_attribute("data-piece", "Y2")
    table.drag(table.tile("B2"), table.pool)
    expect(table.dialog).to_contain_text("puts you in KonKan")
    expect(table.circle).not_to_contain_class("konkan")
    table.tap(table.button("Play it"))
    expect(table.seat(0)).to_contain_text("KonKan")
    expect(table.circle).to_have_css("background-color", "rgb(213, 52, 42)")


def test_a_lock_closes_its_end_and_the_ten_run_finishes(server, page):
    hand = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 B7 K7 Y7 B13 K11"
    melds = [{"seat": 1, "pieces": "K8 K9 K10"}]
    start = position(hand, phase="play", melds=melds, seats=[{}, OPEN, {}, {}])
    table, _ = sit(server, page, start)
    table.drag(table.tile("K11"), table.meld(1))
    table.tap(table.button("Play it"))
    expect(table.meld(1).locator(".tile + .lock")).to_be_visible()
    table.arrange(85)
    table.drag(table.tile("B13"), table.cap)
    expect(table.dialog.locator("tbody")).to_contain_text("KonKan")


def test_a_steal_puts_the_joker_where_the_tile_was(server, page):
    melds = [{"seat": 1, "pieces": "K7 * K9"}]
    table, _ = sit(server, page, position("B1 K8 R3", phase="play", melds=melds, seats=ALL_OPEN))
    place = table.slots().index("K8")
    table.drag(table.tile("K8"), table.meld(1))
    expect(table.slot(place)).to_have_attribute("data-piece", "*")
    assert table.melds() == ["K7 K8 K9"]

    table.drag(table.tile("B1"), table.meld(1))
    expect(table.notice).to_contain_text("blue 1 does not fit there in")
    expect(table.notice.get_by_role("img", name="black")).to_have_text(["7", "8", "9"])


@pytest.mark.parametrize(
    ("piece", "meld", "across", "choice", "result"),
    [
        ("K8", 1, 0.5, None, "K5 K6 K7 K8"),
        ("K8", 2, 0.5, None, "K8 K9 K10 K11"),
        ("*", 1, 0.1, None, "* K5 K6 K7"),
        ("*", 1, 0.9, None, "K5 K6 K7 *"),
        ("*", 1, 0.5, "At the low end", "* K5 K6 K7"),
        ("K8", 3, 0.1, "Steal the Joker", "R8 B8 K8"),
        ("K8", 3, 0.9, "Add it to the meld", "R8 B8 * K8"),
    ],
)
def test_which_meld_every_result_is_reachable(server, page, piece, meld, across, choice, result):
    melds = [{"seat": 1, "pieces": pieces} for pieces in ("K5 K6 K7", "K9 K10 K11", "R8 B8 *")]
    table, _ = sit(server, page, position("K8 * R1", phase="play", melds=melds, seats=ALL_OPEN))
    table.drag(table.tile(piece), table.meld(meld), across)
    if choice:
        table.tap(table.button(choice))
    expect(table.meld(meld)).to_have_attribute("data-pieces", result)


def test_a_sneaky_finish_at_the_cap_and_its_score_sheet(server, page):
    start = position("R2 K2 Y2 B1 B2 B3 K3 K4 K5 K6 K7 R5 R6 R7 Y1", phase="play")
    start["hands"][1], start["seats"] = "R3 K11", [{}, OPEN, {}, {}]
    table, _ = sit(server, page, start, pause_ms=500)
    with server.clocks_held():
        table.arrange(64)
        expect(table.cap).to_contain_text("Finish")
        table.drag(table.tile("Y1"), table.cap)
        expect(table.dialog.get_by_role("heading")).to_have_text("You finished")

    expect(page.get_by_role("heading", level=1)).to_have_text("Round 2/5")
    expect(table.dialog).to_have_count(0)
    assert len(list(filter(None, table.slots()))) == 15
    table.tap(page.locator(".totals"))
    expect(table.dialog.locator(".payment b")).to_have_text(["pays 13", "pays 100"])
    expect(table.dialog.get_by_role("img", name="black 11")).to_be_visible()
    expect(table.dialog.locator("tbody td")).to_have_text(["YouSneaky", "113", "–"])


def test_force_konkan_offers_its_choice_beside_the_rack(server, page):
    start = position(None, phase="choose", round=8, totals=[100, 400])
    table, (me, *_) = sit(server, page, start, rules="erbil")
    table.tap(page.get_by_role("button", name="Joker Change"))
    expect(table.screen).to_have_attribute("data-phase", "play")
    assert me.view()["cap"] != "Y5"
    table.shows(me.view())


def test_the_hint_raises_the_tiles_to_play(server, page):
    table, _ = sit(server, page, position(f"{OPENING} K1", phase="play"), people=1, bots=3)
    table.tap(table.button("Hint"))
    expect(page.locator(".slot[aria-pressed=true]")).to_have_count(9)
    table.tap(table.zone, across=0.1)
    expect(table.seat(0)).to_contain_text("Open 81")
