"""The table on a slow phone and a slow line: `python -m tests.bench.phone [--loads] [--json]`.

Chromium's CPU is slowed four times. All its traffic, sockets too, passes through a proxy on
loopback that delays it, paces it and counts it, headers and framing included.
"""

import argparse
import os
import shutil
import time
from contextlib import contextmanager
from itertools import pairwise

from playwright.sync_api import expect, sync_playwright

from tests.bench.line import SlowLine
from tests.bench.running import report, served
from tests.browser.conftest import BROWSERS, PHONE, QUIET

SLOWDOWN, BITS_A_SECOND, ROUND_TRIP_S = 4, 1_600_000, 0.15
RULES = ("erbil", "konkan", "conquian", "chinchon")
LOADS, DRAG_STEPS, OUTAGES_S = 3, 180, (1.0, 3.3, 6.6)
PATIENCE_S, MATCH_S = 60, 1800
# Bots answer at once, so the heartbeats of a slow match between people are measured apart.
MATCH_MINUTES, IDLE_S = 45, 20
QUIET_S, HEARTBEAT_BYTES = 3, 300
WHEN_PLAYABLE = """new MutationObserver((_, observer) => {
  if (!document.querySelector("[data-link=live] .slot[data-piece]")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.playable = performance.now())));
}).observe(document, { subtree: true, childList: true, attributes: true })"""
COUNT_FRAMES = """() => {
  window.stamps = [];
  const count = (time) => stamps.push(time) && requestAnimationFrame(count);
  requestAnimationFrame(count);
}"""
PAGE_BYTES = "performance.getEntriesByType('navigation')[0].transferSize"
FONT_BYTES = """performance.getEntriesByType("resource")
  .filter(({ name }) => name.endsWith(".woff2"))
  .reduce((sum, { transferSize }) => sum + transferSize, 0)"""


@contextmanager
def phone(browser, server, player, locale="en"):
    """A device that has never seen the site, signed in as `player`."""
    from tests.browser.table_page import TablePage, sign_in

    with SlowLine(server.port, BITS_A_SECOND, ROUND_TRIP_S) as line:
        context = browser.new_context(
            base_url=line.url,
            viewport={"width": PHONE[0], "height": PHONE[1]},
            has_touch=True,
            is_mobile=True,
            locale=locale,
        )
        context.set_default_timeout(1000 * PATIENCE_S)
        context.add_init_script(WHEN_PLAYABLE)
        table = TablePage(context.new_page())
        table.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        view = player.view()
        sign_in(table.page, server, view["players"][view["seat"]]["name"])
        yield table.visit(player.table), line
        context.close()


def quiet(table, line):
    """Wait for all that the page and its service worker fetch; heartbeats go on."""
    before = -HEARTBEAT_BYTES
    while line.received - before >= HEARTBEAT_BYTES:
        before = line.received
        table.page.wait_for_timeout(1000 * QUIET_S)
    return table


def first_load(browser, server, player, locale):
    times = []
    for _ in range(LOADS):
        with phone(browser, server, player, locale) as (table, line):
            page = quiet(table, line).page
            times.append(page.evaluate("playable") / 1000)
            size = line.received - page.evaluate(FONT_BYTES)
            starts = page.evaluate("performance.getEntriesByType('resource').map(e => e.startTime)")
    return {
        "kB": round(size / 1000, 1),
        "requests": 1 + len(starts),
        "before_playable": 1 + sum(start < 1000 * times[-1] for start in starts),
        "playable_s": round(sorted(times)[LOADS // 2], 2),
    }


def dragging(table):
    table.press(table.slot(0))
    table.slide(table.zone, steps=10)
    table.page.evaluate(COUNT_FRAMES)
    for target in (table.slot(5), table.meld(1), table.pool, table.slot(0)):
        table.slide(target, steps=DRAG_STEPS // 4)
    stamps = table.page.evaluate("stamps")
    table.release()
    gaps = sorted(later - earlier for earlier, later in pairwise(stamps))
    return {
        "frames_per_s": round(1000 * len(gaps) / sum(gaps), 1),
        "p95_frame_ms": round(gaps[len(gaps) * 95 // 100], 1),
    }


def resuming(table, line, is_told):
    """The longest wait for a view. `is_told`: the device knows that its network went and came."""
    waits = []
    for outage in OUTAGES_S:
        line.cut()
        if is_told:
            table.page.context.set_offline(True)
        expect(table.screen).to_have_attribute("data-link", "lost")
        time.sleep(outage)
        began = time.perf_counter()
        line.mend()
        table.page.context.set_offline(False)
        table.page.wait_for_function("() => document.querySelector('[data-link=live]')")
        waits.append(time.perf_counter() - began)
    return round(max(waits), 2)


def whole_match(browser, server):
    """Erbil rules to the end, from an empty cache, with every move made on the page."""
    from tests.support.players import bots_move, seat

    (me,) = seat(server, 1, 3, rules="erbil", bot_ms=0, pause_ms=0)
    with phone(browser, server, me) as (table, line):
        table.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        moves, deadline = 0, time.monotonic() + MATCH_S
        quiet(table, line)
        loaded, fonts = line.received + line.sent, table.page.evaluate(FONT_BYTES)
        line.round_trip_s = 0
        while not (view := me.view())["over"]:
            assert time.monotonic() < deadline
            if view["turn"] != view["seat"]:
                table.page.wait_for_timeout(30)
                continue
            expect(table.screen).to_have_attribute("data-seq", str(view["seq"]))
            table.type(move := bots_move(view))
            table.settled()
            if table.page.locator(".warning").count():
                table.button("Play it").click()
            expect(table.screen).not_to_have_attribute("data-seq", str(view["seq"]))
            moves += 1
            if move in ("draw", "take"):
                table.type("sort")
        expect(table.dialog.locator(".audit")).to_be_visible()
        total = line.received + line.sent
        return {
            "rounds": len(view["sheet"]),
            "own_moves": moves,
            "page_kB": round(table.page.evaluate(PAGE_BYTES) / 1000),
            "load_kB": round(loaded / 1000),
            "of_which_fonts_kB": round(fonts / 1000),
            "play_kB": round((total - loaded) / 1000),
        }


def idling(table, line):
    """What heartbeats would cost if the whole of a slow match were spent waiting."""
    before = line.received + line.sent
    table.page.wait_for_timeout(1000 * IDLE_S)
    return round((line.received + line.sent - before) / IDLE_S * 60 * MATCH_MINUTES / 1000)


def loads(browser, server):
    from tests.support.players import seat

    for rules in RULES:
        me, *_ = seat(server, rules=rules)
        for locale in ("en", "ckb") if rules == RULES[0] else ("en",):
            yield f"first load, {rules}, {locale}", first_load(browser, server, me, locale)


def everything(browser, server):
    from tests.browser.test_screen import CROWDED
    from tests.support.players import seat

    yield from loads(browser, server)
    me, *_ = seat(server, position=CROWDED)
    with phone(browser, server, me) as (table, line):
        yield "dragging over a crowded table", dragging(quiet(table, line))
        waiting = idling(table, line)
        waits = {"told_s": resuming(table, line, True), "untold_s": resuming(table, line, False)}
        yield "the network's return", waits
    match = whole_match(browser, server) | {"waiting_kB": waiting}
    play = match["play_kB"] + waiting
    totals = {"cached_kB": match["page_kB"] + play, "uncached_kB": match["load_kB"] + play}
    yield "a whole match, both ways", match | totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--loads", action="store_true", help="only each game's first load")
    asked = parser.parse_args()
    # Django takes Playwright's event loop for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    expect.set_options(timeout=1000 * PATIENCE_S)
    with served() as server, sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, BROWSERS)))
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        for name, row in (loads if asked.loads else everything)(browser, server):
            report({name: row}, asked.json)


if __name__ == "__main__":
    main()
