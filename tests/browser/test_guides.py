import pytest
from playwright.sync_api import expect

from games.rules import RULES

# Each piece that has no size, or does not lie wholly on its felt.
STRAYS = """() => [...document.querySelectorAll(".pieces > *")].filter((piece) => {
  const [own, felt] = [piece, piece.closest(".felt")].map((e) => e.getBoundingClientRect());
  return own.width < 20 || own.left < felt.left || own.right > felt.right;
}).map((piece) => piece.parentElement.ariaLabel)"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
EVERY_CARD_IS_DRAWN = "[...document.querySelectorAll('.fan use')].every((e) => e.getBBox().width)"


@pytest.mark.parametrize("path", ["/rules", *(f"/rules/{key}" for key in RULES)])
def test_pictures_fit_a_phone_and_read_left_to_right_in_any_language(page, path):
    page.goto(path)
    assert page.evaluate(EVERY_CARD_IS_DRAWN)
    for direction in ("ltr", "rtl"):
        page.evaluate("(direction) => { document.dir = direction; }", direction)
        assert page.evaluate(OVERFLOW) == 0
        assert page.evaluate(STRAYS) == []
        first, second = (page.locator(".pieces > *").nth(n).bounding_box() for n in (0, 1))
        assert first["x"] < second["x"]


def test_a_visitor_goes_from_the_index_to_a_variants_scoring(page):
    page.goto("/rules")
    expect(page.locator(".masthead")).to_have_css("display", "flex")
    page.get_by_role("link", name="Sulaymaniyah Classic").tap()
    page.get_by_role("link", name="Scoring").tap()
    expect(page.get_by_role("heading", name="Scoring")).to_be_in_viewport()
    expect(page.get_by_role("img", name="red 3, black 11")).to_be_visible()
    expect(page.get_by_text("Your side collects 113.")).to_be_visible()
