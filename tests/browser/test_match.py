"""From the home page to the table, as newcomers get there."""

import secrets
import time

import pytest
from playwright.sync_api import expect

from accounts import tokens
from accounts.models import Player
from matchmaking.models import LedgerEntry
from tests.browser.table_page import DESKTOP, PHONE, SIDEWAYS, TablePage
from tests.support.players import ApiPlayer, bots_move

pytestmark = pytest.mark.usefixtures("server_db")

MATCH_SECONDS = 900
QUEUE_MS = 90_000
ROUNDS_BY_HAND = (1, 4, 7)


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
        table.tap(table.stock)
    elif verb == "take":
        table.drag(table.pool, table.slot(10))
    elif verb == "discard":
        table.drag(table.tile(piece), table.pool)
    else:
        program.move(move, view["seq"])
    expect(table.screen).not_to_have_attribute("data-seq", str(view["seq"]))
    expect(table.screen).to_have_attribute("aria-busy", "false")
    return verb


def test_four_players_go_from_sign_up_to_a_changed_standing(server, new_page):
    pages = [new_page(PHONE), new_page(PHONE), new_page(SIDEWAYS), new_page(DESKTOP, touch=False)]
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
    for page in pages:
        page.get_by_role("button", name="Ready", exact=True).click(timeout=QUEUE_MS)
    seated = [at_the_table(server, page) for page in pages]
    seats = {program.view()["seat"]: (table, program) for table, program in seated}
    assert sorted(seats) == [0, 1, 2, 3]

    thrown, deadline = set(), time.monotonic() + MATCH_SECONDS
    while not (view := seats[0][1].view())["over"]:
        assert time.monotonic() < deadline
        if view["turn"] is None:
            pages[0].wait_for_timeout(100)
            continue
        table, program = seats[view["turn"]]
        turn = view["round"], view["turn"]
        if view["round"] not in ROUNDS_BY_HAND or turn in thrown:
            program.play_turn()
            continue
        view = program.view()
        if view["turn"] == view["seat"] and make(table, program, view) == "discard":
            thrown.add(turn)
    assert {seat for _, seat in thrown} == {0, 1, 2, 3}
    assert len(view["sheet"]) >= view["rounds"] == 7
    assert not any(player["bot"] for player in view["players"])

    # Bytes that miss the server's two seconds are left out, and the page must then say so.
    entropy = seats[0][1].get("record").json()["entropy"]
    assert any(entropy)
    for seat, (table, _) in seats.items():
        won = view["sides"][seat] in view["winners"]
        verdict = "You won" if won else "You lost" if view["winners"] else "A draw"
        expect(table.dialog.get_by_role("heading")).to_contain_text(verdict)
        expect(table.dialog.locator(".audit")).to_contain_text(
            "commitment and your own random bytes" if entropy[seat] else "not your random bytes"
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
        while (view := program.view())["turn"] == view["seat"]:
            make(table, program, view)
    assert view["status"][view["seat"]] == "here"
    expect(page.locator(".news")).to_contain_text("Bot")
