import json
import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from games.tables.models import Drain, LogEntry, Result
from games.tables.seating import OVERLOAD
from matchmaking import polling, queues
from matchmaking.models import LedgerEntry, Ticket
from social import friends
from tests.accounts.callers import PASSWORD, new_name, new_players
from tests.browser.axe import violations
from tests.matchmaking.matches import ended, queued, queued_duo
from tests.support.server import eventually

AT_A_TABLE = re.compile(r"/t/\w+$")
LONG = timedelta(minutes=10)


def stay(players):
    """They have no socket to renew their tickets."""
    Ticket.objects.filter(player__in=players).update(lapses_at=timezone.now() + LONG)


def wait_for_a_check():
    """It then waits for its answers, however slow the machine."""
    eventually(lambda: Ticket.objects.exclude(party=None).update(answer_by=timezone.now() + LONG))


def queue_for_ranked(page, name=None):
    """From the home screen of a visitor, through sign-up."""
    name = name or new_name()
    page.goto("/")
    page.get_by_role("button", name="Ranked").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    return eventually(Player.objects.filter(name=name, ticket__mode="ranked").first)


def sign_in(page, onward):
    player = Player.objects.create_user(new_name(), PASSWORD)
    page.goto(f"/sign-in?next={onward}")
    page.get_by_label("Name").fill(player.name.upper())
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").tap()
    return player


def news_of(mode, waiting):
    where = polling.Whereabouts(mode=mode, joined_at=timezone.now())
    return json.dumps({"table": None, "queue": where.queue(polling.Outlook({mode: waiting}))})


def heading(page):
    return page.get_by_role("heading", level=1)


def test_one_tap_seats_a_visitor_with_bots_and_offers_their_random_bytes(page):
    page.goto("/")
    with page.expect_response("**/entropy") as gift:
        page.get_by_role("button", name="Quick Play").tap()
    page.wait_for_url(AT_A_TABLE)
    table = page.url.rpartition("/")[2]
    # A busy machine may bring the bytes too late, which the table says with a 409.
    taken = LogEntry.objects.filter(table_id=table, text__startswith="entropy").exists()
    assert gift.value.status == (204 if taken else 409)
    page.go_back()
    expect(page.get_by_role("link", name="Return to your table")).to_have_attribute(
        "href", f"/t/{table}"
    )


def test_sign_up_leads_into_the_queue_and_a_ready_check_comes_before_the_table(page):
    player = queue_for_ranked(page)
    stay(queued(2))
    expect(page.locator("#waiting")).to_have_text("3")
    expect(page.locator(".chair.taken")).to_have_count(3)
    stay(queued(1))
    wait_for_a_check()
    expect(page.get_by_role("dialog", name="Your match is ready")).to_be_visible()
    assert violations(page) == []
    assert not Ticket.objects.get(player=player).ready
    Ticket.objects.update(answer_by=timezone.now())
    expect(page.get_by_text("You did not say that you were ready in time.")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_friends_queue_as_a_duo_and_a_practice_table_gives_way(new_page):
    host, guest = new_page(), new_page()
    one, other = sign_in(host, "/play/ranked"), sign_in(guest, "/notices")
    friends.befriend(one, other)
    friends.befriend(other, one)
    host.get_by_role("link", name="Bring a friend").tap()
    host.get_by_role("button", name="Invite").tap()
    expect(heading(host)).to_have_text("Waiting for your friend")
    guest.get_by_role("link", name="invites you to play Ranked").first.tap()
    for page, friend in ((host, other), (guest, one)):
        expect(page.locator("#duo")).to_have_text(f"Your partner: {friend.name}")
        expect(heading(page)).to_have_text("Finding a table")
    host.get_by_role("button", name="Practise while you wait").tap()
    expect(host.locator(".queue-note")).to_have_text("In the queue: 2")
    practice = host.url
    stay(queued_duo())
    wait_for_a_check()
    for page in (host, guest):
        page.get_by_role("button", name="Ready", exact=True).tap()
    table = eventually(one.seats.filter(table__mode="ranked").first).table
    for page in (host, guest):
        expect(page).to_have_url(f"/t/{table.id}")
    assert Result.objects.get(table=practice.rpartition("/")[2]).aborted
    assert len({seat.number % 2 for seat in table.seats.filter(player__in=[one, other])}) == 1


def test_the_wait_for_people_can_be_cut_short(page):
    # The lobby is silent and no ticket is held, so only the button can start this table.
    news = news_of("turbo", 1)
    page.route_web_socket("**/ws/lobby", lambda socket: socket.send(news))
    player = sign_in(page, "/play/turbo")
    page.get_by_role("button", name="Play bots now").tap()
    expect(heading(page)).to_have_text("Your table is ready")
    assert eventually(player.seats.first).table.mode == "turbo"


def test_an_overload_is_explained_for_as_long_as_it_lasts(page):
    queue_for_ranked(page)
    note = page.get_by_text("The teahouse is full just now. You keep your place.")
    overload = Drain.objects.create(pk=OVERLOAD)
    try:
        expect(note).to_be_visible()
    finally:
        overload.delete()
    expect(note).to_be_hidden()


def test_cancel_leaves_the_queue(page):
    player = queue_for_ranked(page)
    page.get_by_role("link", name="Cancel").tap()
    expect(page).to_have_url("/")
    assert not Ticket.objects.filter(player=player).exists()


def test_a_ticket_given_up_on_another_device_is_taken_again_only_when_asked(page):
    player = queue_for_ranked(page)
    expect(page.locator("#waited")).not_to_have_text("0:00")
    # A page that is shown again doubts its socket, and keeps its place over a new one.
    with page.expect_websocket(lambda socket: socket.url.endswith("/ws/lobby")):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    stay(queued(1))
    expect(page.locator("#waiting")).to_have_text("2")
    queues.leave(player)
    expect(heading(page)).to_have_text("The search stopped")
    page.get_by_role("link", name="Search again").tap()
    assert eventually(Ticket.objects.filter(player=player).exists)


def test_a_silent_socket_is_replaced_and_a_lapsed_ticket_taken_again(page):
    sockets = []

    def silence_the_first(socket):
        sockets.append(socket)
        if len(sockets) > 1:
            socket.connect_to_server()
        else:
            socket.send(news_of("ranked", 2))

    page.route_web_socket("**/ws/lobby", silence_the_first)
    player = sign_in(page, "/play/ranked")
    expect(page.locator("#waiting")).to_have_text("2")
    expect(page.locator("#waiting")).to_have_text("1")
    expect(heading(page)).to_have_text("Finding a table")
    assert Ticket.objects.get().player == player


def test_no_page_overflows_with_the_widest_of_names(page):
    player = queue_for_ranked(page, new_name().ljust(30, "W"))
    others = new_players(3)

    def assert_fits():
        for width, height in ((360, 640), (640, 360), (1280, 800)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url

    assert_fits()
    page.get_by_role("link", name="Cancel").click()
    page.wait_for_url("/")
    table = [ended([player, *others]) for _ in range(6)][-1]
    eventually(LedgerEntry.objects.filter(table=table).exists)
    for path in ("/sign-in", "/duo", "/leaderboard?me=true", f"/after/{table.id}", "/"):
        page.goto(path)
        assert_fits()


def test_the_account_menu_needs_no_popover_and_no_script(new_page):
    page = new_page(java_script_enabled=False)
    sign_in(page, "/")
    menu, sign_out = page.locator(".account summary"), page.get_by_role("button", name="Sign out")
    menu.tap()
    expect(sign_out).to_be_visible()
    assert page.locator("[popover]").count() == 0
    # Over Quick Play, which must not start.
    page.touchscreen.tap(25, page.locator(".mode.quick").bounding_box()["y"] + 40)
    expect(sign_out).to_be_hidden()
    menu.tap()
    sign_out.tap()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
