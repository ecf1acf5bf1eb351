"""From the home page to the table, as newcomers get there."""

import secrets

import pytest
from playwright.sync_api import expect

from accounts import tokens
from accounts.models import Player
from games.tables.models import LogEntry
from matchmaking.models import LedgerEntry
from tests.browser.table_page import DESKTOP, PHONE, SIDEWAYS, TablePage
from tests.browser.test_lobby import wait_for_a_check
from tests.support.players import ApiPlayer, bots_move
from tests.support.server import eventually

pytestmark = pytest.mark.usefixtures("server_db")

QUEUE_MS = 90_000
BLANK = "about:blank"
ROUNDS_BY_HAND = (1, 7)


def at_the_table(server, page):
    """The page once it is seated, and a program that plays from the same account."""
    page.wait_for_url("**/t/*", timeout=QUEUE_MS)
    me = page.request.get("/api/v1/me").json()
    token = tokens.issue(Player.objects.get(name=me["name"]))
    return TablePage(page).connected(), ApiPlayer(server.url, token, me["table"])


def make(table, program, view):
    """Play the bot's move, by a tap or a drag where it is a draw, a take or a throw."""
    move = bots_move(view)
    verb, *_, piece = f"{move} {move}".split()
    table.shows(view)
    if verb == "draw":
        table.tap_again(table.stock)
    elif verb == "take":
        table.drag(table.pool, table.slot(10))
    elif verb == "discard":
        table.drag(table.tile(piece), table.pool)
    else:
        program.move(move, view["seq"])
    table.goes_on_from(view)


def play_round(seats, by_hand):
    """Each seat in `by_hand` plays its first turn on its page, and is then taken out."""
    view = seats[0][1].view()
    while (turn := view["turn"]) is not None:
        table, program = seats[turn]
        while turn in by_hand and (view := program.view())["turn"] == turn:
            make(table, program, view)
        by_hand.discard(turn)
        view = program.play_turn()
        if table.page.url != BLANK:
            # Programs are quicker than a page can draw, and would leave it whole rounds behind.
            table.reaches(view)
    return view


def test_four_players_go_from_sign_up_to_a_changed_standing(server, new_page):
    still = {"reduced_motion": "reduce"}
    pages = [new_page(PHONE), new_page(SIDEWAYS, **still), new_page(DESKTOP, touch=False, **still)]
    pages += [new_page(PHONE, **still)]
    names = [f"{name}{secrets.randbelow(10**6)}" for name in ("Azad", "Berivan", "Dilan", "Shirin")]
    for page, name in zip(pages, names, strict=True):
        page.goto("/")
        page.get_by_role("link", name="Sign up to earn your place").click()
        page.get_by_label("Name").fill(name)
        for label in ("Password", "Password again"):
            page.get_by_label(label, exact=True).fill("cardamom and two sugars")
        page.get_by_role("button", name="Sign up").click()
        expect(page.get_by_text("5 placement matches to go")).to_be_visible()
    for page in pages:
        page.get_by_role("button", name="Ranked").click()
    wait_for_a_check()
    # The clocks run only between rounds, so that a slow machine costs nobody a turn.
    with server.clocks_held():
        for page in pages:
            page.get_by_role("button", name="Ready", exact=True).click()
        seated = [at_the_table(server, page) for page in pages]
        seats = {program.view()["seat"]: (table, program) for table, program in seated}
        assert sorted(seats) == [0, 1, 2, 3]
        first = seats[0][1]
        gifts = LogEntry.objects.filter(table_id=first.table, text__startswith="entropy")
        eventually(lambda: gifts.count() == 4)

    view, yet_to_touch = first.view(), set(seats)
    while not view["over"]:
        dealt = eventually(lambda: (now := first.view())["turn"] is not None and now)
        if dealt["round"] in ROUNDS_BY_HAND:
            yet_to_touch = set(seats)
        with server.clocks_held():
            # Drawing is most of this test's cost, so only one page follows the middle rounds.
            for table, _ in seated[:-1]:
                if 1 < dealt["round"] < ROUNDS_BY_HAND[-1]:
                    table.page.goto(BLANK)
                elif table.page.url == BLANK:
                    table.visit(first.table)
            view = play_round(seats, yet_to_touch)
    assert not LogEntry.objects.filter(table_id=first.table, actor__in=["clock", "bot"]).exists()
    assert len(view["sheet"]) >= view["rounds"] == 7
    assert not any(player["bot"] for player in view["players"])

    for seat, (table, _) in seats.items():
        won = view["sides"][seat] in view["winners"]
        verdict = "You won" if won else "You lost" if view["winners"] else "A draw"
        expect(table.dialog.get_by_role("heading")).to_contain_text(verdict)
        expect(table.dialog.locator(".audit")).to_contain_text(
            "commitment and your own random bytes"
        )
        table.page.get_by_role("link", name="Continue").click()
        expect(table.page.get_by_text("4 placement matches to go")).to_be_visible()
        entry = LedgerEntry.objects.get(
            table=view["table"], player__name=view["players"][seat]["name"]
        )
        assert (entry.outcome == "win") == won
    assert LedgerEntry.objects.filter(table=view["table"]).count() == 4


def test_a_visitor_taps_quick_play_and_plays_against_labelled_bots(server, page):
    page.goto("/")
    page.get_by_role("button", name="Quick Play").tap()
    table, program = at_the_table(server, page)
    expect(page.locator(".badge.is-bot")).to_have_text(["Regular bot"] * 3)

    for _ in range(2):
        expect(page.locator(".prompt.yours")).to_be_visible(timeout=QUEUE_MS)
        with server.clocks_held():
            while (view := program.view())["turn"] == view["seat"]:
                make(table, program, view)
    assert view["status"][view["seat"]] == "here"
    expect(page.locator(".news")).to_contain_text("Bot")
