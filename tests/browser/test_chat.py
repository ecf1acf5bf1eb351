import pytest
from playwright.sync_api import expect

from games.chat import talk
from tests.browser.axe import violations
from tests.browser.table_page import sign_in
from tests.browser.test_rooms import button
from tests.games.rooms.parties import Party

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
