"""Two friends play each game from a room's link to the end of the match."""

import time

import pytest
from playwright.sync_api import expect

from accounts import tokens
from accounts.models import Player
from tests.browser.table_page import PHONE, SIDEWAYS
from tests.browser.test_match import at_the_table
from tests.support.players import ApiPlayer, bots_move

pytestmark = pytest.mark.usefixtures("server_db")

MATCH_SECONDS = 600
TOUCHES_EACH = 3
# Each game at its shortest.
GAMES = {
    "erbil": {"rounds": 1},
    "konkan": {"rounds": 3},
    "hand": {"rounds": 5},
    "conquian": {"wins": 1},
    "chinchon": {"limit": 50},
}
LONG = ("konkan", "hand", "chinchon")


def by_touch(table, view):
    """Play the bot's move with a finger, if it is one of the everyday ones."""
    move = bots_move(view)
    verb, piece = move.split()[0], move.split()[-1]
    if verb not in ("draw", "take", "pass", "discard") or view["phase"] == "forced":
        return False
    expect(table.reaches(view).dialog).to_have_count(0)
    if verb == "discard":
        table.drag(table.tile(piece), table.pool)
    elif verb == "take":
        table.drag(table.pool, table.slot(10))
    else:
        table.tap_again(table.stock if verb == "draw" else table.button("Pass"))
    table.goes_on_from(view)
    return True


@pytest.mark.parametrize(
    "rules", [pytest.param(key, marks=[pytest.mark.slow] * (key in LONG)) for key in GAMES]
)
def test_two_friends_play_from_a_link_to_the_end(server, new_page, rules):
    maker = ApiPlayer(server.url, tokens.issue(Player.objects.create_guest())).http
    terms = {"rules": rules, "seats": 2, "options": GAMES[rules], "clock": None}
    room = maker.post("rooms", json=terms).raise_for_status().json()
    maker.post(f"rooms/{room['code']}/leave").raise_for_status()
    pages = [new_page(size, reduced_motion="reduce") for size in (PHONE, SIDEWAYS)]
    for page in pages:
        page.goto(room["url"])
        page.get_by_role("button", name="Take a seat").tap()
        expect(page.get_by_role("button", name="Leave", exact=True)).to_be_visible()
    pages[0].get_by_role("button", name="Start").tap()
    seated = [at_the_table(server, page) for page in pages]
    seats = {program.view()["seat"]: (table, program) for table, program in seated}

    touches, deadline = [0, 0], time.monotonic() + MATCH_SECONDS
    view = seats[0][1].view()
    while not view["over"]:
        assert time.monotonic() < deadline
        table, program = seats[view["turn"] or 0]
        view = program.view()
        if view["turn"] is None:
            table.page.wait_for_timeout(100)
        elif view["turn"] != view["seat"]:
            continue
        elif touches[view["seat"]] < TOUCHES_EACH and by_touch(table, view):
            touches[view["seat"]] += 1
        else:
            table.reaches(view)
            program.move(bots_move(view), view["seq"]).raise_for_status()
    assert min(touches) > 0

    for seat, (table, _) in seats.items():
        won = "You won!" if len(view["winners"]) == 1 else "You share the win"
        verdict = won if seat in view["winners"] else "You lost" if view["winners"] else "A draw"
        expect(table.dialog.get_by_role("heading")).to_have_text(verdict)
        totals = [str(view["totals"][side]) for side in (seat, 1 - seat)]
        expect(table.dialog.locator("tfoot td")).to_have_text(totals)
        replay = table.dialog.get_by_role("link", name="Replay and review")
        expect(replay).to_have_attribute("href", f"/t/{view['table']}/replay")
        assert table.misfits() == []
