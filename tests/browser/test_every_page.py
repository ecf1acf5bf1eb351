"""Every page of a furnished site, on a phone: in each language, theme and direction."""

import httpx
import pytest

from games.rules import RULES
from tests.browser import axe
from tests.support.site import browser_of, furnished

# The first of these who is shown a page is the one who looks at it.
READERS = [None, "player", "moderator", "organiser", "administrator", "renaming"]
# Pages that are quite different for somebody else.
ALSO = {"player": ["/", "/leaderboard"], "banned": ["/sanctions"], "guest": ["/account"]}
# Anybody who is at a table, or in a queue where bots fill in, is led away from it.
ALSO["stranger"] = ["/play/ranked"]
TOO_WIDE = """() => {
  const width = document.documentElement.scrollWidth;
  const juts = ({ left, right }) => left < -1 || right > 361;
  const all = [...document.querySelectorAll("body *")];
  const first = all.find((each) => juts(each.getBoundingClientRect()));
  return width > 360 ? [`${width} pixels wide: ${first?.outerHTML}`] : [];
}"""
# The arrow is drawn pointing right.
WRONG_WAY = """() => [...document.querySelectorAll(".back > .icon, .event-back > .icon")]
  .filter((icon) => getComputedStyle(icon).scale.startsWith("-1") === (document.dir === "rtl"))
  .map((icon) => `the way back points onward: ${icon.parentNode.outerHTML}`)"""


@pytest.fixture(autouse=True)
def _sessions_that_the_server_accepts(settings, server):
    settings.SECRET_KEY = server.folder.secret_key()


def session_of(site, reader):
    return browser_of(site.people[reader]).cookies["sessionid"].value if reader else ""


def pages_by_reader(site, url):
    addresses = [
        each for each in site.addresses().values() if not each.startswith(("/api/", "/play/"))
    ]
    layouts = {variant.layout: key for key, variant in RULES.items()}
    left = dict.fromkeys([*addresses, *(f"/rules/{key}" for key in layouts.values())])
    found = {"nobody": ("", ["/no-such-page"])}
    for reader in dict.fromkeys([*READERS, *ALSO]):
        session, shown = session_of(site, reader), []
        with httpx.Client(base_url=url, cookies={"sessionid": session}, timeout=60) as client:
            for address in list(left) if reader in READERS else []:
                answer = client.get(address)
                if answer.status_code == 200:
                    del left[address]
                    shown += [address] * answer.text.lower().lstrip().startswith("<!doctype html")
        found[reader] = session, shown + ALSO.get(reader, [])
    return found


def walk(new_page, server, pages, language, theme):
    page = new_page(locale=language, color_scheme=theme, reduced_motion="reduce")
    # So that it is sent and compiled once, and not for every page.
    page.add_init_script(axe.source())
    for session, addresses in pages.values():
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        for address in addresses:
            page.goto(address)
            page.wait_for_function("() => !document.querySelector('#table > .loading')")
            page.evaluate("document.fonts.ready.then(() => null)")
            yield address, page
        page.goto("about:blank")
        page.context.clear_cookies()
    page.context.close()


def check(new_page, server, page_errors, ways):
    faults = []
    with furnished() as site:
        pages = pages_by_reader(site, server.url)
        assert sum(len(addresses) for _, addresses in pages.values()) > 60
        for language, theme in ways:
            for address, page in walk(new_page, server, pages, language, theme):
                found = page.evaluate(TOO_WIDE) + page.evaluate(WRONG_WAY) + axe.violations(page)
                assert page.get_attribute("html", "lang") == language, address
                faults += [f"{language} {theme} {address}: {each[:200]}" for each in found]
    page_errors[:] = [error for error in page_errors if "/no-such-page" not in error]
    assert not faults, "\n".join(faults)


def test_no_page_overflows_or_fails_axe(new_page, server, server_db, page_errors):
    check(new_page, server, page_errors, [("en", "light"), ("ckb", "dark")])


@pytest.mark.slow
def test_nor_in_the_other_languages_and_themes(new_page, server, server_db, page_errors):
    check(new_page, server, page_errors, [("es", "dark"), ("ar", "light")])
