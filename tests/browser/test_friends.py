import re

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from social import friends, notices
from tests.accounts.callers import new_name, new_players
from tests.browser.axe import violations
from tests.browser.table_page import sign_in
from tests.browser.test_rooms import button
from tests.social.company import friends_for

pytestmark = pytest.mark.usefixtures("server_db")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_two_strangers_become_friends_and_meet_in_a_room(server, new_page):
    asker, asked = new_page(), new_page()
    a, b = (Player.objects.create_user(new_name().ljust(30, "W")) for _ in range(2))
    sign_in(asker, server, a.name)
    sign_in(asked, server, b.name)
    (third,) = friends_for(a, 1)
    asked.goto("/")
    asker.goto("/friends")
    asker.get_by_role("searchbox").fill(b.name[:15].upper())
    button(asker, "Find").tap()
    button(asker, "Add friend").tap()

    expect(asked.get_by_role("link", name="Notices 1")).to_be_visible()
    asked.get_by_role("link", name="wants to be your friend").tap()
    expect(button(asked, "Accept")).to_be_visible()
    assert (violations(asked), fits(asked)) == ([], True)
    button(asked, "Accept").tap()

    asker.locator("summary", has_text="Online").tap()
    assert (violations(asker), fits(asker)) == ([], True)
    button(asker, "Invite to my room").tap()
    asked.get_by_role("link", name="invites you to play").tap()
    button(asked, "Take a seat").tap()
    expect(asker.locator(".place").nth(1)).to_contain_text(b.name)

    button(asker, "Invite friends").tap()
    button(asker, "Invite").tap()
    expect(asker.get_by_role("dialog").get_by_role("listitem")).to_contain_text(["Invited"])
    assert violations(asker) == []
    assert notices.of(third.pk).first().kind == "rooms.invitation"


def test_a_summons_is_followed_once_and_the_masthead_fits_every_language(server, page):
    me, other = new_players(2)
    sign_in(page, server, me.name)
    page.goto("/notices")
    notices.send([me.pk], friends.REQUEST_NOTICE, url="/join", go=True, who=other.pk)
    expect(page).to_have_url(re.compile("/join$"))
    assert notices.of(me.pk).get().read

    for is_visitor in (False, True):
        if is_visitor:
            # Away first, or the bell might ask for its notices with no cookie.
            page.goto("about:blank")
            page.context.clear_cookies()
            page.goto("/join")
        for language in ("ckb", "ar", "es", "en"):
            page.locator(".account summary").tap()
            assert fits(page), language
            with page.expect_navigation():
                page.locator(f"button[lang={language}]").tap()
            assert fits(page), language
    page.locator(".account summary").tap()
    assert violations(page) == []
