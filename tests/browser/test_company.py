"""The table among the rest of the site: other people, moderators and tournaments."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.tables import steering
from tests.browser.axe import violations
from tests.browser.table_page import TablePage, position, sign_in, sit
from tests.support.players import SLOW_CLOCK, seat
from tests.support.tables import start_duplicate

pytestmark = pytest.mark.usefixtures("server_db")


def test_a_seat_has_a_bubble_and_leads_to_its_players_card(server, page):
    table, (me, rival, *_) = sit(server, page, position(None), people=2, bots=2)
    name, chat = me.view()["players"][1]["name"], f"chat/table:{me.table}"
    table.tap(table.button("Chat"))
    table.tap(table.button("Good luck!"))
    expect(table.dialog).to_have_count(0)
    rival.http.post(chat, json={"text": "<b>hello</b>"}).raise_for_status()
    expect(table.log).to_contain_text("<b>hello</b>")
    expect(table.seat(1).locator(".bubble")).to_have_text("<b>hello</b>")
    expect(table.button("Chat, with new messages")).to_be_visible()
    expect(page.locator(".about")).to_have_count(1)

    table.tap(table.seat(1))
    for deed, undoing, kept in [("Mute", "Unmute", "mutes"), ("Block", "Unblock", "blocks")]:
        table.tap(table.button(deed))
        expect(table.button(undoing)).to_be_visible()
        assert [each["name"] for each in me.http.get(kept).json()["players"]] == [name]
    assert violations(page) == []
    for label, part in [("Profile", quote(name)), ("Report", f"table={me.table}")]:
        address = page.get_by_role("link", name=label).get_attribute("href")
        assert part in address
        assert page.request.get(address).status == 200


def test_a_pause_stops_the_clock_and_an_abort_says_so(server, page):
    table, (me, *_) = sit(server, page, position(None))
    steering.pause(me.table)
    expect(page.locator(".banner")).to_have_text("A moderator has paused this match.")
    expect(page.get_by_role("timer")).to_have_count(0)
    steering.resume(me.table)
    expect(table.seat(0).get_by_role("timer")).to_be_visible()
    expect(page.locator(".banner")).to_have_count(0)
    steering.abort(me.table)
    expect(table.dialog.get_by_role("heading")).to_have_text("The match was called off")


def test_a_duplicate_table_waits_for_its_twin_and_its_deals_check_out(server, page):
    people = [Player.objects.create_guest() for _ in "ab"]
    bots = ["beginner"] * 3
    players = [[each, *bots] for each in people]
    made, twin = start_duplicate(
        mode="room", rules="quick", players=players, clock=SLOW_CLOCK, bot_ms=0, pause_ms=0
    )
    steering.remove(people[0].pk)
    sign_in(page, server, people[0].name)
    table = TablePage(page).visit(made.id)
    expect(table.dialog).to_contain_text("Waiting for the other table")
    steering.abort(twin.id)
    expect(table.dialog.get_by_role("heading")).to_have_text("The match was called off")
    page.goto(f"/t/{made.id}/replay#check")
    expect(page.locator(".verdict")).to_have_attribute("data-verdict", "consistent")


def test_random_bytes_are_offered_until_they_get_through(server, page, page_errors):
    me, *_ = seat(server, dealt=False, gather_ms=300_000)
    page.route("**/entropy", lambda route: route.fulfill(status=503), times=1)
    sign_in(page, server, me.view()["players"][0]["name"])
    with page.expect_response(lambda answer: answer.url.endswith("/entropy") and answer.ok):
        page.goto(f"/t/{me.table}")
    assert "503" in page_errors.pop()
