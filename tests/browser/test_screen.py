"""What the table shows, and that it fits."""

import secrets

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.tables.seating import start_table
from tests.browser.table_page import (
    DESKTOP,
    OPEN,
    PHONE,
    SIDEWAYS,
    TablePage,
    point_on,
    position,
    sign_in,
    sit,
)
from tests.support.players import seat

pytestmark = pytest.mark.usefixtures("server_db")

FIRST_LOAD_BYTES = 150_000
LEAST_TILE_PX = 17
MELDS = (
    "R1 R2 R3 * R5 R6 R7 R8 R9 R10 R11 R12 R13/K1 K2 K3 K4 K5 K6/B1 B2 B3/B4 B5 B6 B7/Y1 Y2 Y3 @/"
    "Y6 Y7 Y8/K7 * K9/K10 K11 K12 K13/B8 B9 B10/B11 B12 B13 B1/Y9 Y10 Y11/R2 K2 B2 Y2/R3 K3 Y3/"
    "R12 K12 Y12/R13 K13 Y13 B13/R6 K6 B6"
)
CROWDED = {
    "hands": ["K8 R4 B3 B4 B5 Y13", "R7 R8 Y1 @", "Y7 Y8 B7", "K1 K4 K5"],
    "cap": "Y5",
    "melds": [{"seat": n % 2, "pieces": pieces} for n, pieces in enumerate(MELDS.split("/"))],
    "discards": "R1 R5 R9 R10 R11 K7 K9 K10 K11 B8 B9",
    "seats": [OPEN, {"opened": 104}, {"konkan": True}, {"eliminated": True}],
}


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP], ids=str)
def test_a_crowded_table_and_its_dialogs_fit(server, new_page, size):
    page = new_page(size, touch=size != DESKTOP, reduced_motion="reduce")
    table, _ = sit(server, page, CROWDED, people=1, bots=3)
    assert len(table.melds()) == 16
    assert table.misfits() == []
    assert table.meld(1).locator(".tile").first.bounding_box()["width"] >= LEAST_TILE_PX

    table.tap(table.button("Menu"))
    expect(table.dialog).to_be_visible()
    assert table.misfits() == []
    table.tap(table.button("Score sheet"))
    expect(table.dialog).to_contain_text("No round has ended yet.")
    assert table.misfits() == []


def test_seats_go_round_to_the_right_and_show_their_state(server, page):
    players = seat(server, people=3, bots=1, position=CROWDED)
    sign_in(page, server, players[0].view()["players"][1]["name"])
    table = TablePage(page).visit(players[0].table)
    left, me, right, partner = (point_on(table.seat(number)) for number in range(4))
    assert left["x"] < partner["x"] < right["x"]
    assert me["y"] > partner["y"]
    for number, label in [(0, "Open 81"), (0, "Offline"), (2, "KonKan"), (3, "Ghost"), (3, "Bot")]:
        expect(table.seat(number).locator(".badge", has_text=label)).to_be_visible()

    with players[0].socket() as socket:
        expect(table.seat(0)).not_to_contain_text("Offline")
        socket.move("draw")
        socket.move("swap 7 K8")
    expect(page.locator(".news")).to_contain_text("stole a Joker with black 8")
    expect(page.locator(".meld.marked")).to_have_attribute("data-pieces", "K7 K8 K9")


def test_a_spectator_has_no_rack_and_a_name_stays_text(server, page):
    name = f"<b>{secrets.token_hex(4)}</b>"
    people = [Player.objects.create_user(name), *(Player.objects.create_guest() for _ in "abc")]
    made = start_table(mode="quick", rules="quick", players=people, position=CROWDED)
    sign_in(page, server, Player.objects.create_guest().name)
    table = TablePage(page).visit(made.id)
    expect(table.meld(16)).to_be_visible()
    expect(table.seat(0).locator(".name")).to_have_text(name)
    expect(table.screen).to_contain_text("You are watching")
    assert table.slots() == []


def test_away_shows_a_banner_until_the_player_is_back(server, page):
    me, *_ = seat(server, position=position(None), clock={"draw": 1, "throw": 1})
    banner = page.locator(".banner")
    with server.clocks_held():
        sign_in(page, server, me.view()["players"][0]["name"])
        table = TablePage(page).visit(me.table)
    expect(banner).to_contain_text("a bot is sitting in")
    with server.clocks_held():
        with page.expect_response("**/back") as back:
            table.tap(table.button("I'm back"))
        assert back.value.status == 204
        expect(banner).to_have_count(0)

    expect(banner).to_contain_text("a bot is sitting in", timeout=60_000)
    with server.clocks_held(), page.expect_response("**/back") as back:
        page.reload()
    assert back.value.status == 204


def test_quitting_asks_first(server, page):
    table, (me, *_) = sit(server, page, position(None))
    for answer, status in [("Stay", "here"), ("Quit", "left")]:
        for name in ("Menu", "Quit the match", answer):
            table.button(name).tap()
        expect(table.dialog).to_have_count(0)
        if status == "left":
            page.wait_for_url("/")
        assert me.view()["status"][0] == status


def test_a_changed_commitment_is_reported(server, page):
    table, _ = sit(server, page, position("R1", phase="play", round=5, seats=[OPEN] * 4))
    page.route("**/record", lambda route: route.fulfill(json={"commitment": "00", "entropy": []}))
    table.drag(table.tile("R1"), table.cap)
    expect(table.dialog).to_contain_text("You won!")
    expect(table.dialog).to_contain_text("is not the one that this browser was shown")


def test_the_first_load_is_small_and_fetches_nothing_twice(server, new_page):
    page = new_page(locale="ckb")
    sit(server, page, rules="konkan")
    page.wait_for_load_state("networkidle")
    loads = page.evaluate("""() => ["navigation", "resource"]
      .flatMap((kind) => performance.getEntriesByType(kind))
      .filter(({ name }) => !name.endsWith(".woff2") && !name.includes("/api/"))
      .map((entry) => [entry.name, entry.transferSize])""")
    print(len(loads), "requests,", sum(size for _, size in loads), "bytes")
    assert len(dict(loads)) == len(loads)
    assert 0 < sum(size for _, size in loads) < FIRST_LOAD_BYTES
