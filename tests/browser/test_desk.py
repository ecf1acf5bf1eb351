"""Moderation on a running server: how far a ban reaches, and a case worked on phones."""

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from accounts import tokens
from accounts.models import Player, Role
from games.chat.models import Message
from games.tables.models import Seat
from tests.accounts.callers import new_players, staff
from tests.browser.axe import violations
from tests.browser.table_page import sign_in
from tests.support.players import ApiPlayer, seat

pytestmark = pytest.mark.usefixtures("server_db")
OVERFLOWS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
MARKUP = "<img src=x onerror=alert(1)>"


def calling(server, player):
    return ApiPlayer(server.url, tokens.issue(player)).http


def fits(page):
    page.wait_for_load_state()
    assert not page.evaluate(OVERFLOWS), page.url
    assert violations(page) == [], page.url


def test_sanctions_reach_open_sockets_tokens_tables_and_tickets(server):
    desk = calling(server, staff(Role.MODERATOR))

    def sanction(player_id, kind):
        body = {"kind": kind, "reason": "Insults", "seconds": 600}
        return desk.post(f"desk/players/{player_id}/sanctions", json=body).json()["id"]

    rude, other, *_ = seat(server)
    rude_id = Seat.objects.get(table=rude.table, number=0).player_id
    chat = {"url": f"chat/table:{rude.table}", "json": {"text": "Donkey"}}
    with rude.socket() as theirs, other.socket() as watching:
        assert rude.http.post(**chat).status_code == 201
        sanction(rude_id, "mute")
        assert rude.http.post(**chat).status_code == 403
        desk.post(f"desk/tables/{rude.table}/pause", json={"reason": "Looking"}).raise_for_status()
        theirs.until(lambda message: message.get("paused"))

        ban = sanction(rude_id, "ban")
        assert rude.get().json()["code"] == "banned"
        assert not Seat.objects.get(table=rude.table, number=0).live
        with pytest.raises(ConnectionClosed):
            theirs.until(lambda message: False)
        watching.until(lambda message: "left" in message.get("status", ()))
    assert rude.http.get("sanctions").json()["sanctions"][0]["reason"] == "Insults"
    desk.post(f"desk/sanctions/{ban}/lift", json={"reason": "Enough"})
    assert rude.http.get("me").status_code == 200
    desk.post(f"desk/tables/{rude.table}/abort", json={"reason": "Over"}).raise_for_status()

    [player] = new_players(1)
    waiting = calling(server, player)
    assert waiting.post("queue", json={"mode": "ranked"}).is_success
    sanction(player.pk, "ranked_ban")
    assert waiting.get("me").json()["queue"] is None
    assert waiting.post("queue", json={"mode": "ranked"}).status_code == 403


def test_a_case_from_report_to_appeal(server, new_page):
    rude, reporter = new_players(2)
    Message.objects.create(player=rude, channel="room:TEAPOT", text=MARKUP)
    page, desk = new_page(), new_page(color_scheme="dark")
    sign_in(page, server, reporter.name)
    page.goto(f"/report/{rude.name}")
    fits(page)
    page.get_by_label("Insults or threats").check()
    page.get_by_role("button", name="Send the report").tap()
    expect(page.get_by_role("article")).to_contain_text("Waiting")

    sign_in(desk, server, staff(Role.MODERATOR).name)
    desk.goto("/desk/")
    fits(desk)
    desk.get_by_role("link", name="Cases").tap()
    desk.get_by_role("searchbox").fill(rude.name)
    with desk.expect_navigation():
        desk.get_by_role("button", name="Search").tap()
    fits(desk)
    desk.get_by_role("link", name=rude.name).tap()
    expect(desk.get_by_text(MARKUP)).to_be_visible()
    desk.get_by_role("button", name="Claim").tap()
    desk.locator("[name=kind]").select_option("ban")
    desk.get_by_label("Reason, which the player will read").fill("Insults")
    desk.get_by_role("button", name="Give the sanction").tap()
    expect(desk.get_by_text("Banned")).to_be_visible()
    fits(desk)
    desk.get_by_role("button", name="Action taken").tap()
    expect(desk.get_by_role("heading", name="Cases")).to_be_visible()
    page.reload()
    expect(page.get_by_role("article")).to_contain_text("Action taken")

    page = new_page()
    sign_in(page, server, rude.name)
    page.goto("/")
    expect(page.get_by_role("heading", name="Your account is banned")).to_be_visible()
    page.locator("article summary").tap()
    page.get_by_label("Why is it wrong?").fill("My brother had my phone")
    fits(page)
    page.get_by_role("button", name="Send the appeal").tap()
    expect(page.get_by_text("Your appeal is waiting")).to_be_visible()

    sign_in(desk, server, staff(Role.MODERATOR).name)
    desk.get_by_role("link", name="Appeals").tap()
    desk.get_by_role("link", name=rude.name).tap()
    desk.get_by_label("Answer, which the player will read").fill("Lock your phone")
    desk.get_by_role("button", name="Grant").tap()
    expect(desk.get_by_text("Appeal granted")).to_be_visible()
    assert not Player.objects.get(pk=rude.pk).is_banned
