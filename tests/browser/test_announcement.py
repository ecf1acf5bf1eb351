"""An announcement reaches those who are at a table."""

import pytest
from playwright.sync_api import expect

from accounts.models import Role
from moderation import house
from tests.accounts.callers import staff
from tests.browser.table_page import position, sit

WORDS = "<b>Closing</b> for ten minutes at midnight"


@pytest.mark.usefixtures("server_db")
def test_an_announcement_is_shown_at_a_table_as_text(server, page):
    moderator = staff(Role.MODERATOR)
    sit(server, page, position(None))
    line = house.announce(moderator, WORDS, seconds=60)
    try:
        expect(page.locator("[data-toasts] a")).to_have_text(WORDS)
    finally:
        house.take_down(moderator, line.pk)
