"""The replay and the review of a finished match, in every layout."""

import json
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.replay_page import finished, visit
from tests.browser.table_page import DESKTOP, PHONE, SIDEWAYS, sign_in
from tests.support.players import play_until, seat
from tests.support.server import COMMAND
from tests.support.views import patched

pytestmark = pytest.mark.usefixtures("server_db")

LAYOUTS = ("tiles", "konkan", "conquian", "chinchon")
PIECES = ".tile, .playing-card"
BOT = "\N{FIRST STRONG ISOLATE}Bot 2\N{POP DIRECTIONAL ISOLATE}"
# The parts that are cut off by the screen's edge, or that lie over one another.
MISPLACED = """() => {
    const parts = ".tabs, .pickers, .totals, .sitter, .felt, .piles, .narration, .transport .key";
    const boxes = [...document.querySelectorAll(parts)]
        .map((part) => [part.className, part.getBoundingClientRect()]);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return boxes.filter(([, box], place) => box.left < 0 || box.top < 0 || box.right > innerWidth
        || box.bottom > innerHeight || boxes.slice(0, place).some(([, other]) => meet(box, other))
    ).map(([name]) => name);
}"""


def frames(me, query=""):
    """The server's own view after each event, with everyone's hands."""
    replay = me.get(f"replay?open=true{query}").json()
    views = [replay["view"]]
    for event in replay["events"]:
        views.append(patched(views[-1], event))
    return views[1:]


def expect_frame(page, view):
    expect(page.locator(".sitters")).to_have_attribute("data-entry", str(view["entry"]))
    held = dict(enumerate(view["hands"])) if view["seat"] is None else {view["seat"]: view["hand"]}
    expect(page.locator(".sitters .fan")).to_have_count(len(held))
    for number, hand in held.items():
        fan = page.locator(f".fan[data-seat='{number}']")
        assert sorted(fan.get_attribute("data-pieces").split()) == sorted(hand.split())
        assert fan.locator(PIECES).count() == len(hand.split())


def address(page):
    return {name: value for name, (value,) in parse_qs(urlsplit(page.url).query).items()}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_visitor_steps_through_every_layout_on_every_screen(server, page, layout):
    me = finished(server, layout)
    views = frames(me)
    visit(page, me)
    expect_frame(page, views[0])
    expect(page.locator(".narration")).to_contain_text("New deal")

    said = page.evaluate(
        """async (moves) => {
            const lines = [];
            while (lines.length < moves) {
                document.querySelector(".is-next").click();
                lines.push(document.querySelector(".narration").textContent);
            }
            return lines;
        }""",
        min(30, len(views) - 1),
    )
    expect_frame(page, views[len(said)])
    assert all(line and "undefined" not in line for line in said)

    fullest = max(views, key=lambda view: (view["turn"] is not None, len(view["melds"])))
    page.get_by_role("slider").fill(str(views.index(fullest)))
    expect_frame(page, fullest)
    for viewpoint, hands in (("0", 1), ("", len(me.view()["players"]))):
        page.get_by_label("Whose hand to show").select_option(viewpoint)
        expect(page.locator(".sitters .fan")).to_have_count(hands)
        for width, height in (SIDEWAYS, DESKTOP, PHONE):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(MISPLACED) == [], (viewpoint, width)

    page.locator("body").press("End")
    expect_frame(page, views[-1])
    totals = page.locator(".totals b").all_inner_texts()
    assert [int(total.replace("−", "-")) for total in totals] == me.view()["totals"]
    expect(page.locator(".outcome")).to_contain_text("won" if me.view()["winners"] else "A draw")


@pytest.mark.parametrize(
    ("layout", "locale", "scheme"),
    [
        ("tiles", "en", "light"),
        ("konkan", "ckb", "dark"),
        ("conquian", "ar", "light"),
        ("chinchon", "es", "dark"),
    ],
)
def test_axe_finds_nothing_on_the_three_pages(server, new_page, layout, locale, scheme):
    page = new_page(locale=locale, color_scheme=scheme, reduced_motion="reduce")
    visit(page, finished(server, layout), "?at=30")
    for tab, part in enumerate((".sitters", ".review", ".verdict")):
        page.locator(".tabs a").nth(tab).click()
        expect(page.locator(part)).to_be_visible()
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


def test_buttons_keys_and_play_move_the_replay_and_the_address(server, new_page):
    me, page = finished(server, "tiles"), new_page(DESKTOP, touch=False)
    views = frames(me, "&seat=0")
    second = next(n for n, view in enumerate(views) if view["sheet"] and view["turn"] is not None)
    sign_in(page, server, me.view()["players"][0]["name"])
    visit(page, me)
    expect_frame(page, views[0])
    assert address(page)["seat"] == "0"

    for act, reached in (
        (lambda: page.keyboard.press("ArrowRight"), 1),
        (lambda: press(page, "Next move"), 2),
        (lambda: page.keyboard.press("ArrowLeft"), 1),
        (lambda: press(page, "Next round"), second),
        (lambda: press(page, "Previous move"), second - 1),
        (lambda: press(page, "Start of the round"), 0),
        (lambda: page.get_by_label("Jump to a round").select_option("1"), second),
    ):
        act()
        expect_frame(page, views[reached])
        assert address(page) == {"at": str(views[reached]["entry"]), "seat": "0"}

    page.clock.install()
    press(page, "Play")
    page.wait_for_function(
        "at => Number(new URLSearchParams(location.search).get('at')) > at",
        arg=views[second + 1]["entry"],
    )
    press(page, "Pause")
    paused = address(page)
    page.clock.run_for(10_000)
    assert address(page) == paused


def test_a_seat_is_told_only_its_own_draws(server, page):
    me = finished(server, "tiles")
    drawn = next(event for event in me.get("replay?seat=1").json()["events"] if "+hand" in event)
    for viewpoint, is_named in (("1", True), ("all", True), ("2", False)):
        visit(page, me, f"?at={drawn['entry']}&seat={viewpoint}")
        expect(page.locator(".sitters")).to_be_visible()
        line = page.locator(".narration").inner_text()
        assert line.startswith(f"{BOT} ")
        assert page.locator(".piece.picked").count() == is_named
        if drawn["did"] == "draw":
            assert (line != f"{BOT} drew") == is_named


def test_a_copied_link_opens_the_same_moment_without_the_clipboard_api(server, new_page):
    me, page = finished(server, "tiles"), new_page()
    view = frames(me, "&seat=2")[9]
    page.add_init_script(
        """delete Navigator.prototype.clipboard;
        addEventListener("copy", ({target}) => { window.copied = target.value; });"""
    )
    visit(page, me)
    page.get_by_label("Whose hand to show").select_option("2")
    expect(page.locator(".sitters .fan")).to_have_count(1)
    page.get_by_role("slider").fill("9")
    press(page, "Copy the link to this moment")
    expect(page.get_by_text("Link copied")).to_be_visible()
    link = page.evaluate("copied")
    expect(page).to_have_url(link)

    page.goto("about:blank")
    page.goto(link)
    expect_frame(page, view)
    for nonsense, place in (("?at=x&seat=9#nowhere", 0), ("?at=99999999&seat=-1", -1)):
        visit(page, me, nonsense)
        expect_frame(page, frames(me)[place])


def test_the_downloaded_record_is_one_that_verify_accepts(server, page):
    me = finished(server, "tiles")
    visit(page, me)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert download.value.suggested_filename == f"chaikhana-{me.table}.json"
    assert json.loads(download.value.path().read_text())["table"] == me.table
    assert subprocess.run([*COMMAND, "verify", download.value.path()]).returncode == 0


def test_a_live_match_leads_to_its_table_and_an_unknown_one_is_not_found(server):
    (me,) = seat(server, 1, 1, dealt=False)
    answer = me.http.get(f"{server.url}/t/{me.table}/replay")
    assert (answer.status_code, answer.headers["location"]) == (302, f"/t/{me.table}")
    assert me.http.get(f"{server.url}/t/nothing/replay").status_code == 404
    me.post("quit")


@pytest.mark.parametrize("phase", ["play", "scored"])
def test_a_match_that_was_left_has_all_three_pages(server, page, phase):
    (me,) = seat(server, 1, 1, bot_ms=0, pause_ms=300_000)
    if phase == "scored":
        play_until([me], lambda view: view["phase"] == phase)
    me.post("quit")
    visit(page, me, "?at=999")
    expect(page.get_by_text("The match was abandoned")).to_be_visible()
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".review").or_(page.get_by_text("has no review"))).to_be_visible()
    page.get_by_role("link", name="Check deal").click()
    expect(page.locator(".verdict")).to_have_attribute("data-verdict", "consistent")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_review_appears_when_ready_and_leads_to_the_moment_of_a_slip(server, page, layout):
    me = finished(server, layout)
    page.route("**/review", lambda route: route.fulfill(json={"ready": False, "seats": []}))
    visit(page, me, "#review")
    expect(page.get_by_text("is going through the match")).to_be_visible()
    page.unroute("**/review")
    seats = me.get("review").json()["seats"]

    expect(page.get_by_text("only what that seat could know")).to_be_visible()
    for number in reversed(range(len(seats))):
        review = seats[number]
        cells = page.locator(f".luck [data-seat='{number}'] td").all_inner_texts()
        *parts, total = (float(cell.replace("−", "-")) for cell in cells)
        assert parts == pytest.approx(list(review["luck"].values()), abs=0.051)
        assert total == pytest.approx(sum(parts))
        score = page.locator(f".skill [data-seat='{number}'] b").inner_text()
        assert score == "–" if review["score"] is None else abs(int(score) - review["score"]) <= 0.5
        page.locator(".chooser button").nth(number).click()
        expect(page.locator(".chooser button").nth(number)).to_have_attribute(
            "aria-pressed", "true"
        )
        told = page.locator(".chart").evaluate_all("all => all.map((chart) => chart.ariaLabel)")
        lines = [", ".join(map(str, line)) or "no turns" for line in review["nearness"]]
        assert [each.rpartition(": ")[2].rstrip(".") for each in told] == lines
        assert page.locator(".slip").count() == len(review["slips"])
    assert page.locator(".folio:visible").evaluate("e => e.scrollWidth <= e.clientWidth")

    slip, shown = seats[0]["slips"][0], page.locator(".slip").first
    assert shown.locator(".fan").locator(PIECES).count() == len(slip["hand"].split())
    for part in ("played", "better"):
        expect(shown.locator(f"dl .{part} .move")).to_have_attribute("data-move", slip[part])
    shown.get_by_role("link", name="See it in the replay").click()
    before = [view for view in frames(me, "&seat=0") if view["entry"] < slip["entry"]][-1]
    assert sorted(before["hand"].split()) == sorted(slip["hand"].split())
    expect_frame(page, before)
    expect(page.locator(".advice .move")).to_have_attribute("data-move", slip["better"])
    page.go_back()
    expect(shown).to_be_in_viewport()
