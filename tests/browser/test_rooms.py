import re

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.rooms import services
from games.rooms.models import Room
from games.tables.models import Table
from tests.accounts.callers import new_name
from tests.support.server import eventually

pytestmark = pytest.mark.usefixtures("server_db")

AT_A_TABLE = re.compile(r"/t/\w+$")
SCREENS = ((360, 640), (640, 360), (1280, 800))
# What a browser withholds from a page that came over plain HTTP.
PLAIN_HTTP = """
    window.clipboardOfTest = navigator.clipboard;
    delete Navigator.prototype.clipboard;
    delete Navigator.prototype.share;
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choice(page, group, name):
    return page.get_by_role("radiogroup", name=group).get_by_role("radio", name=name)


def place(page, seat):
    return page.locator(".place").nth(seat)


def open_room(page):
    page.goto("/rooms/new")
    button(page, "Open the room").tap()
    page.wait_for_url("**/r/*")
    return Room.objects.get(code=page.url.rpartition("/")[2])


def enter(page, room):
    page.goto(f"/r/{room.code}")
    button(page, "Take a seat").tap()
    expect(page.get_by_text("Waiting for the host")).to_be_visible()
    return page


def test_the_summary_follows_the_form_and_the_room_gets_what_it_says(page):
    page.goto("/rooms/new")
    summary = page.locator("#summary")
    choice(page, "Players", "2").tap()
    page.get_by_role("combobox", name="Rounds").select_option("3")
    choice(page, "Rules", "Sulaymaniyah").tap()
    expect(summary).to_contain_text("Sulaymaniyah Classic for 2 players.3 rounds.")
    choice(page, "Game", "Card Konkan").tap()
    choice(page, "Players", "3").tap()
    page.get_by_role("switch", name="Partners").tap()
    expect(summary).to_contain_text("Partners needs 4 seats, not 3.")
    choice(page, "Players", "4").tap()
    choice(page, "Clock", "Custom").tap()
    page.get_by_label("Seconds to draw").fill("45")
    page.get_by_role("switch", name="Hints").tap()
    expect(summary).to_contain_text("45 seconds to draw, 40 to throw.No hints")
    promised = summary.locator("li").all_inner_texts()
    button(page, "Open the room").tap()
    page.wait_for_url("**/r/*")
    expect(page.locator(".terms li")).to_have_text(promised)


def test_friends_join_are_arranged_play_and_play_again(new_page):
    host, typist = new_page(), new_page()
    room = open_room(host)
    friend = enter(new_page(), room)
    typist.goto("/join")
    typist.get_by_label("Room code").fill(host.locator(".code").inner_text().lower())
    button(typist, "Join").tap()
    expect(place(typist, 2)).to_contain_text("You", use_inner_text=True)

    place(host, 1).tap()
    place(host, 3).tap()
    expect(place(friend, 3)).to_contain_text("You", use_inner_text=True)
    host.get_by_role("link", name="Change rules").tap()
    choice(host, "Clock", "None").tap()
    button(host, "Save").tap()
    expect(friend.get_by_text("No clock")).to_be_visible()

    with friend.expect_request("**/entropy"):
        button(host, "Start with bots").tap()
    for page in (host, friend, typist):
        expect(page).to_have_url(AT_A_TABLE)
    first = host.url
    for page in (host, friend, typist):
        token = next(each["value"] for each in page.context.cookies() if "csrf" in each["name"])
        quit = f"/api/v1/tables/{first.rpartition('/')[2]}/quit"
        assert page.request.post(quit, headers={"X-CSRFToken": token}).ok
        page.goto(f"/r/{room.code}")
    button(host, "Rematch").tap()
    expect(friend).to_have_url(AT_A_TABLE)
    before, again = (Table.objects.get(id=url.rpartition("/")[2]) for url in (first, friend.url))
    assert (before != again, before.settings) == (True, again.settings)


def test_the_host_seats_a_bot_removes_a_guest_and_hands_over(new_page):
    host = new_page()
    room = open_room(host)
    pest, heir = enter(new_page(), room), enter(new_page(), room)
    place(host, 3).tap()
    button(host, "Add a bot").tap()
    expect(place(heir, 3)).to_contain_text("Bot", use_inner_text=True)
    place(host, 1).tap()
    button(host, "Remove").tap()
    button(host, "Yes, remove").tap()
    expect(pest.get_by_role("alert")).to_have_text("The host has removed you from this room.")
    button(host, "Leave").tap()
    expect(host).to_have_url("/")
    place(heir, 3).tap()
    button(heir, "Remove bot").tap()
    expect(heir.get_by_text("Free seat").filter(visible=True)).to_have_count(3)


def test_the_link_is_copied_and_shared_over_plain_http(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(PLAIN_HTTP)
    room = open_room(page)
    button(page, "Copy").tap()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("clipboardOfTest.readText()") == page.url
    button(page, "Share").tap()
    whatsapp = page.get_by_role("link", name="WhatsApp")
    expect(whatsapp).to_have_attribute("href", re.compile(f"%2Fr%2F{room.code}$"))


def test_a_dropped_socket_comes_back_with_what_it_missed(page):
    sockets = []

    def hold_the_first(socket):
        sockets.append(socket)
        if len(sockets) > 1:
            socket.connect_to_server()

    page.route_web_socket("**/ws/rooms/*", hold_the_first)
    room = open_room(page)
    eventually(lambda: page.evaluate("1") and sockets)
    services.join(room.code, late := Player.objects.create_guest())
    sockets[0].close()
    expect(place(page, 1)).to_contain_text(late.name)


def test_no_page_overflows_with_the_widest_of_names(new_page):
    host, visitor = new_page(), new_page()
    room = open_room(host)
    for _ in range(2):
        services.join(room.code, Player.objects.create_user(new_name().ljust(30, "W")))
    link = f"/r/{room.code}"
    for page, path in [
        (host, link),
        (visitor, link),
        (visitor, "/join"),
        (visitor, "/rooms/new?rules=hand"),
    ]:
        page.goto(path)
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
