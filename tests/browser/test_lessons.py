"""The lessons, taken by doing what each step says."""

import json

import pytest
from playwright.sync_api import expect

from games.lessons.courses import LESSONS, TILES
from tests.browser.axe import violations
from tests.browser.table_page import DESKTOP, DOUBLE_TAP_MS, TablePage

# One of each kind of panel: being read, asking for a move, and leading on.
AUDITED = {("tiles", 0), ("melds", 1), ("konkan", 10), ("basics", 1)}
SCROLLS = "coach => coach.scrollHeight > coach.clientHeight"


class LessonPage(TablePage):
    def __init__(self, page):
        super().__init__(page)
        self.words = page.locator(".lesson-words")
        self.onward = page.locator(".lesson-foot button")
        self.last_tap = None

    def opened(self, lesson, chapter):
        self.page.wait_for_url(f"/learn/{lesson}/{chapter}")
        self.chapter = chapter
        self.steps = json.loads(self.page.locator("#lesson").text_content())["steps"]
        return self.connected()

    def at(self, number):
        expect(self.words).to_have_attribute("data-step", str(number))
        return self

    def tap(self, target, across=0.5):
        if target is self.last_tap is not self.onward:
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self.last_tap = target
        super().tap(target, across)

    def inspect(self, number):
        assert self.misfits() == []
        assert not self.page.locator(".coach").evaluate(SCROLLS), self.words.text_content()
        if (self.chapter, number) in AUDITED:
            assert violations(self.page) == []

    def follow(self, first=0):
        """To the chapter's end, and on to whatever comes after it."""
        for number, step in list(enumerate(self.steps))[first:]:
            if step["kind"] == "watch":
                continue
            self.at(number).inspect(number)
            if step["kind"] == "read":
                self.tap(self.onward)
            else:
                self.make(step)

    def make(self, step):
        verb, target = [*step["move"].split(), ""][:2]
        if step["places"] == "lay":
            expect(self.button("Lay")).to_be_enabled()
            self.tap(self.button("Lay"))
            return
        for piece in step["pieces"].split():
            held = self.page.locator(f".slot[data-piece='{piece}'][aria-pressed=false]")
            self.tap(held.first if held.count() else self.page.locator("[data-spot=card]").nth(3))
        if verb == "table":
            self.tap(self.pool)
        places = {
            "draw": self.stock,
            "meld": self.zone,
            "add": self.meld(target),
            "swap": self.meld(target),
            "finish": self.cap,
            "close": self.page.locator(".closing"),
        }
        named = {"undo": "Undo", "pass": "Pass", "table": "Meld"}
        self.tap(self.button(named[verb]) if verb in named else places.get(verb, self.pool))
        if "will warn you" in step["text"]:
            self.tap(self.button("Play it"))


@pytest.fixture
def page(new_page):
    """A tap waits for a meld to be at rest, and one that is pointed at pulses for ever."""
    return new_page(reduced_motion="reduce")


def test_a_visitor_takes_the_tutorial_by_touch_and_goes_on_to_a_game(page):
    page.goto("/learn")
    assert violations(page) == []
    page.goto("/")
    table, way_in = LessonPage(page), page.get_by_role("button", name="Learn to play")
    expect(way_in).to_be_in_viewport(ratio=1)
    way_in.tap()
    table.opened("erbil", "tiles")
    for number in range(3):
        table.at(number).inspect(number)
        table.tap(table.onward)
    table.at(3).page.reload()
    table.connected().at(3)
    expect(page.locator("[data-held='*'] > [data-pointed]")).to_be_visible()
    table.follow(3)

    table.opened("erbil", "melds").tap(table.onward)
    table.at(1).drag(table.tile("Y2"), table.pool)
    expect(table.notice).to_contain_text("Not that move")
    expect(table.tile("Y2")).to_be_visible()
    table.follow(1)
    for chapter in TILES.chapters[2:]:
        table.opened("erbil", chapter.key).follow()

    page.wait_for_url("/t/*")
    table.connected()
    expect(page.locator(".heading .mode")).to_contain_text("Quick")
    page.goto("/learn/erbil")
    expect(page.get_by_role("img", name="Completed")).to_have_count(len(TILES.chapters))
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("key", [key for key in LESSONS if key != TILES.key])
def test_a_card_game_is_learnt_from_its_rules_page(page, key):
    page.goto(f"/rules/{key}")
    table = LessonPage(page)
    page.get_by_role("link", name="Learn by playing").tap()
    page.get_by_role("button", name="Start the lesson").tap()
    table.opened(key, "basics").follow()
    page.wait_for_url("/t/*")


def test_a_chosen_chapter_is_taken_by_keyboard_and_resumes_while_the_bots_play(new_page):
    page = new_page(DESKTOP, touch=False)
    page.goto("/learn/erbil")
    table = LessonPage(page)
    page.get_by_role("button", name="A turn").press("Enter")
    table.opened("erbil", "turn")
    expect(table.words).to_contain_text("Or type: draw")
    table.at(0).keys("d")
    table.at(1).settled().type("Discard y١٢")
    table.at(2).page.evaluate("localStorage.clear()")
    page.reload()
    table.connected().at(3).keys("t")
    table.at(4).settled().keys("h l")
    table.at(5).inspect(5)
    table.settled().type("discard Y1")
    table.at(6).onward.press("Enter")
    table.opened("erbil", "opening").onward.focus()
    table.keys("Enter Enter")
    expect(table.at(2).onward).to_be_focused()
