import re

import pytest
from playwright.sync_api import expect

from games.tables.models import Table

AT_A_TABLE = re.compile(r"/t/\w+$")
SPILLING = """() => [...document.querySelectorAll(".mode, .mode *, .family, .family .button")]
    .filter((part) => !part.matches("button") && part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.textContent)"""


def card(page, title):
    return page.locator(".mode", has=page.get_by_role("heading", name=title))


@pytest.mark.parametrize("size", [(320, 568), (360, 640), (640, 360)])
def test_a_phone_shows_quick_play_ranked_and_the_edge_of_more(new_page, size):
    page = new_page(size)
    page.goto("/")
    for title in ("Quick Play", "Ranked"):
        expect(card(page, title)).to_be_in_viewport(ratio=0.99)
    boxes = [each.bounding_box() for each in page.locator(".mode").all()]
    assert any(box["x"] + 16 < size[0] < box["x"] + box["width"] for box in boxes)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_the_row_snaps_to_a_card(page):
    page.goto("/")
    first = card(page, "Quick Play").bounding_box()
    page.locator(".modes").evaluate("(row, by) => row.scrollBy(by, 0)", first["width"] * 0.8)
    assert card(page, "Ranked").bounding_box()["x"] == pytest.approx(first["x"], abs=1)


def test_a_desktop_shows_every_mode(new_page):
    page = new_page((1280, 800), touch=False)
    page.goto("/")
    expect(page.locator(".mode")).to_have_count(7)
    for each in page.locator(".mode").all():
        expect(each).to_be_in_viewport(ratio=0.99)


def test_no_text_spills_from_its_card(page):
    page.goto("/")
    for width, height in ((360, 640), (640, 360), (840, 1100), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(SPILLING) == [], width


def test_the_keyboard_reaches_what_can_be_played_and_nothing_else(new_page):
    page = new_page(touch=False)
    page.goto("/")
    page.get_by_role("button", name="Learn to play").focus()
    modes = ["Quick Play", "Ranked", "Sulaymaniyah Classic", "Turbo", "Tournament"]
    for name in (*modes, "Host a room", "Join by code"):
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_have_text(name)
        expect(page.locator(":focus")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Enter")
    expect(page).to_have_url("/join")


@pytest.mark.parametrize(
    ("button", "key"),
    [("Hand Saudi: Bots", "hand-saudi"), ("Chinchón: Play people", "chinchon")],
)
def test_one_tap_seats_a_visitor_at_a_card_game(page, server_db, button, key):
    # The table has its own tests, and random bytes may reach a busy machine too late.
    page.route("**/tables/main.*js", lambda route: route.fulfill(content_type="text/javascript"))
    page.route("**/entropy", lambda route: route.fulfill(status=204))
    page.goto("/")
    page.get_by_role("button", name=button).tap()
    page.wait_for_url(AT_A_TABLE)
    assert Table.objects.get(id=page.url.rpartition("/")[2]).settings["rules"] == key
