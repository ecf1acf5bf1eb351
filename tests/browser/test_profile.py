import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from accounts.models import Player
from tests.browser.axe import violations
from tests.browser.table_page import sign_in
from tests.games.tables.positions import LAST_MOVE
from tests.support.players import seat


def is_sound(page):
    overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert (overflow, violations(page)) == (0, [])


def test_a_visitor_watches_from_the_home_screen_and_sees_no_hand(page, server, server_db):
    [player] = seat(server, 1, 3, position=LAST_MOVE)
    name = player.view()["players"][0]["name"]
    page.goto("/")
    page.get_by_role("link", name="Live tables").tap()
    listed = page.get_by_role("button", name=name)
    expect(listed).to_be_visible()
    is_sound(page)
    listed.tap()
    page.wait_for_url(f"/t/{player.table}")
    expect(page.get_by_text(name).first).to_be_visible()
    assert page.request.get(f"/api/v1/tables/{player.table}").json()["hand"] == ""


def test_from_a_win_to_the_profile_the_export_and_the_way_out(page, server, server_db):
    [player] = seat(server, 1, 3, position=LAST_MOVE)
    me = Player.objects.get(seats__table=player.table)
    sign_in(page, server, me.name)
    player.move("discard R1").raise_for_status()

    page.goto(f"/after/{player.table}")
    expect(page.get_by_text("First win", exact=True)).to_be_visible()
    is_sound(page)
    page.locator(".sides").get_by_role("link", name=me.name).tap()
    expect(page.locator(".tally")).to_contain_text("Ordinary 1")
    is_sound(page)
    page.get_by_role("link", name="All achievements").tap()
    expect(page.locator(".earned")).to_have_count(2)
    is_sound(page)

    page.goto("/account/export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").tap()
    with ZipFile(download.value.path()) as files:
        assert json.loads(files.read(f"records/{player.table}.json"))["winners"] == [0]

    page.goto("/account/delete")
    is_sound(page)
    with player.socket() as socket:
        page.get_by_label("to confirm").fill("Delete")
        page.get_by_role("button", name="Delete my account").tap()
        expect(page.get_by_text("Your account is deleted.")).to_be_visible()
        with pytest.raises(ConnectionClosed):
            socket.until(lambda message: False)
    assert not Player.objects.filter(pk=me.pk).exists()
