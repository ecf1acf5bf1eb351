"""The table's page as a player handles it: by real touches on a phone, or by the mouse."""

import json

from django.test import Client, override_settings
from playwright.sync_api import expect

from accounts.models import Player
from tests.support.players import LONG_MS, seat

PHONE, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1280, 800)
OPEN = {"opened": 81}
# The page takes a second tap on one target within this time for half of a double tap.
DOUBLE_TAP_MS = 500
MISFITS = """() => {
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.top >= outer.top - 1
    && inner.right <= outer.right + 1 && inner.bottom <= outer.bottom + 1;
  const box = (element) => element.getBoundingClientRect();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const parts = all(".heading, .totals, .seat, .felt, .status, .tool, .circle, .rack, "
    + ".piles .action, .pile:not(.zone *)");
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return [
    ...[...parts, ...all("dialog, .pile")].filter((part) => !within(box(part), screen)),
    ...parts.filter((a) => parts.some((b) => a !== b && overlap(box(a), box(b)))),
    ...all(".held > *").filter((e) => box(e).left < 0 || box(e).right > innerWidth),
    ...all("html, .zone, .holding, dialog").filter((e) => e.scrollWidth > e.clientWidth),
    ...all("html, .zone").filter((e) => e.scrollHeight > e.clientHeight),
  ].map((element) => element.className || element.tagName);
}"""
AT_REST = """async (element) => {
  const slides = element.matches(".meld") ? element.getAnimations() : [];
  await Promise.allSettled(slides.map((slide) => slide.finished));
  return element.getBoundingClientRect().toJSON();
}"""


class TablePage:
    def __init__(self, page):
        self.page = page
        self.touch = page.evaluate("navigator.maxTouchPoints > 0")
        self.devtools = page.context.new_cdp_session(page)
        self.screen = page.locator(".screen")
        self.dialog = page.get_by_role("dialog")
        self.notice = page.locator(".notice")
        self.circle = page.locator(".circle")
        self.zone = page.locator(".felt")
        self.stock, self.pool, self.cap = (
            page.locator(f"[data-spot={kind}]") for kind in ("stock", "pool", "cap")
        )
        self.command, self.log = page.locator("#command"), page.locator(".console [role=log]")
        self.point = None

    def visit(self, table):
        self.page.goto(f"/t/{table}")
        return self.connected()

    def connected(self):
        expect(self.screen).to_have_attribute("data-link", "live")
        expect(self.command).to_be_attached()
        return self

    def settled(self):
        """A move shows before it is answered; wait for the answer too."""
        expect(self.screen).to_have_attribute("aria-busy", "false")
        return self

    def reaches(self, view):
        expect(self.screen).to_have_attribute("data-seq", str(view["seq"]))
        return self

    def goes_on_from(self, view):
        """Wait for a move to be accepted. A throw that starts KonKan asks first."""
        warning = self.button("Play it")
        moved = self.page.locator(f".screen:not([data-seq='{view['seq']}'])")
        expect(moved.or_(warning).first).to_be_visible()
        if warning.is_visible():
            self.tap(warning)
        expect(moved).to_be_visible()
        self.settled()

    def shows(self, view):
        """Wait until the page has caught up with this view, and has no move unanswered."""
        self.reaches(view).settled()
        assert sorted(filter(None, self.slots())) == sorted(view["hand"].split())
        assert self.pool.get_attribute("data-top") == view["discards"].rpartition(" ")[2]
        assert self.melds() == [meld["pieces"] for meld in view["melds"]]

    def slots(self):
        return self.page.locator(".slot").evaluate_all("all => all.map(e => e.dataset.piece ?? '')")

    def melds(self):
        return self.page.locator(".meld").evaluate_all("all => all.map(e => e.dataset.pieces)")

    def misfits(self):
        """What is off the screen, lies on something else, or needs scrolling."""
        return self.page.evaluate(MISFITS)

    def slot(self, number):
        return self.page.locator(f".slot[data-at='{number}']")

    def tile(self, piece):
        return self.page.locator(f".slot[data-piece='{piece}']").first

    def meld(self, number):
        return self.page.locator(f".meld[data-at='{number}']")

    def seat(self, number):
        return self.page.locator(f".seat[data-seat='{number}']")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, target, across=0.5):
        self.point = point_on(target, across)
        if self.touch:
            self.send_touch("touchStart", self.point)
        else:
            self.page.mouse.move(**self.point)
            self.page.mouse.down()

    def slide(self, target, across=0.5, steps=3):
        start, end = self.point, point_on(target, across)
        for step in range(1, steps + 1):
            self.point = {k: start[k] + (end[k] - start[k]) * step / steps for k in end}
            if self.touch:
                self.send_touch("touchMove", self.point)
            else:
                self.page.mouse.move(**self.point)

    def release(self):
        if self.touch:
            self.send_touch("touchEnd")
        else:
            self.page.mouse.up()

    def send_touch(self, kind, *points):
        touches = [point | {"id": number} for number, point in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def tap(self, target, across=0.5):
        self.settled().tap_now(target, across)

    def tap_now(self, target, across=0.5):
        point = point_on(target, across)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(**point)

    def tap_again(self, target, across=0.5):
        self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self.tap_now(target, across)

    def hold(self, piece):
        """Press a tile until its group is selected; the finger stays down."""
        self.settled().page.evaluate("window.holding = true")
        self.press(self.tile(piece))
        self.page.evaluate("window.holding = false")
        expect(self.tile(piece)).to_have_attribute("aria-pressed", "true")

    def drag(self, source, target, across=0.5):
        self.settled().drag_now(source, target, across)

    def drag_now(self, source, target, across=0.5):
        self.press(source)
        self.slide(target, across)
        self.release()

    def type(self, command):
        self.command.focus()
        self.page.keyboard.insert_text(command)
        self.page.keyboard.press("Enter")

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def flip(self, *switches):
        self.tap(self.button("Menu"))
        for name in switches:
            self.page.get_by_role("switch", name=name).dispatch_event("click")
        self.keys("Escape")
        expect(self.dialog).to_have_count(0)

    def arrange(self, total):
        self.tap(self.circle)
        expect(self.circle.locator("b")).to_have_text(str(total))


def point_on(target, across=0.5):
    box = target.evaluate(AT_REST)
    return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}


def position(hand, **more):
    """Seat 0 holds `hand` and is to draw; the Jokers and Antiques show Y4."""
    return {"hands": [hand, None, None, None], "cap": "Y5"} | more


def sign_in(page, server, name):
    client = Client()
    with override_settings(SECRET_KEY=server.folder.secret_key()):
        client.force_login(Player.objects.get(name=name))
    session = client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])


def sit(server, page, start=None, **settings):
    """A new table with the page in seat 0. Returns it, and an API player for each person.

    A round's score stays on show, unless the test gives a `pause_ms`.
    """
    players = seat(server, position=start, **{"pause_ms": LONG_MS} | settings)
    sign_in(page, server, players[0].view()["players"][0]["name"])
    return TablePage(page).visit(players[0].table), players


class Line:
    """Stands between a page and its socket. `drops_push` and `drops_command` pick what is lost,
    and `rewrites` has new fields for each type of message.
    """

    def __init__(self, page):
        self.commands, self.sockets, self.copies = [], 0, 1
        self.rewrites = {}
        self._held = None
        self.drops_push = self.drops_command = lambda message: False
        page.route_web_socket("**/ws/tables/*", self._connect)

    @property
    def moves(self):
        return [command for command in self.commands if "move" in command]

    def drop_once(self, wanted):
        def drops(message):
            if wanted(message):
                self.drops_push = lambda message: False
            return wanted(message)

        self.drops_push = drops

    def hold(self):
        """Keep the page's commands from the server until `release`."""
        self._held = []

    def release(self):
        held, self._held = self._held, None
        for send in held:
            send()

    def _connect(self, near):
        self.sockets += 1
        far = near.connect_to_server()

        def up(text):
            self.commands.append(json.loads(text))
            if self._held is not None:
                self._held.append(lambda: far.send(text))
            elif not self.drops_command(self.commands[-1]):
                far.send(text)

        def down(text):
            message = json.loads(text)
            if not self.drops_push(message):
                for _ in range(self.copies):
                    near.send(json.dumps(message | self.rewrites.get(message.get("type"), {})))

        near.on_message(up)
        far.on_message(down)
