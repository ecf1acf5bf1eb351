import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.chat import talk
from social import friends
from tests.accounts.callers import new_players
from tests.browser.axe import violations
from tests.browser.table_page import sign_in
from tests.browser.test_rooms import button
from tests.games.rooms.parties import Party
from tests.support.players import seat

pytestmark = pytest.mark.usefixtures("server_db")
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_room_talks_by_keyboard_catches_up_and_mutes(server, page):
    party, sockets = Party(3), []
    me, pest, friend = party.people
    channel = f"room:{party.code}"

    def lose_the_first(socket):
        sockets.append(socket)
        if len(sockets) > 1:
            socket.connect_to_server()

    page.route_web_socket("**/ws/news", lose_the_first)
    talk.say(channel, friend, phrase="hello")
    sign_in(page, server, me.name)
    page.goto(f"/r/{party.code}")
    lines = page.get_by_role("log").locator(".chat-said > bdi")
    expect(lines).to_have_text(["Hello!"])
    talk.say(channel, pest, text=MARKUP)
    sockets[0].close()
    expect(lines).to_have_text(["Hello!", MARKUP])

    field = page.get_by_role("textbox", name="Message")
    field.fill("سڵاو")
    field.press("Enter")
    expect(field).to_have_value("")
    button(page, "Tea").tap()
    expect(lines).to_have_count(4)
    talk.say(channel, friend, text="W" * 200)
    expect(lines).to_have_text(["Hello!", MARKUP, "سڵاو", "☕", "W" * 200])
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    page.get_by_role("button", name=MARKUP).press("Enter")
    report = page.get_by_role("link", name="Report").get_attribute("href")
    assert page.request.get(report).ok
    assert violations(page) == []
    page.keyboard.press("Tab")
    expect(button(page, "Mute")).to_be_focused()
    page.keyboard.press("Enter")
    expect(lines).to_have_text(["Hello!", "سڵاو", "☕", "W" * 200])


def test_a_table_with_stakes_has_only_phrases_and_a_toast_covers_no_play(server, page):
    table = seat(server, stakes=True)[0].table
    players = list(Player.objects.filter(seats__table=table).order_by("seats__number"))
    (stranger,) = new_players(1)
    sign_in(page, server, players[0].name)
    with page.expect_response("**/api/v1/chat/*"):
        page.goto(f"/t/{table}")
    hand = page.get_by_role("region", name="Your hand")
    expect(hand).to_be_visible()
    talk.say(f"table:{table}", players[1], phrase="luck")
    expect(page.locator(".bubble")).to_have_text("Good luck!")

    friends.befriend(stranger, players[0])
    toast = page.locator(".notice-toast").bounding_box()
    seats = [page.get_by_role("group", name=each.name) for each in players]
    tops = [each.bounding_box()["y"] for each in (hand, *seats)]
    assert toast["y"] + toast["height"] <= min(tops)

    page.locator("button.talk").tap()
    expect(page.get_by_text("Only quick phrases")).to_be_visible()
    expect(page.get_by_role("textbox", name="Message")).to_be_hidden()
    button(page, "Thank you!").tap()
    expect(page.locator(".bubble").filter(has_text="Thank you!")).to_be_visible()
