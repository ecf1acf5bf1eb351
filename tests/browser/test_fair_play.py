"""The running server's worker opens cases, and a moderator reads them on a phone."""

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Role, Visit
from fairplay.scoring.detectors import DETECTORS
from fairplay.scoring.marks import Moment
from moderation.models import Case
from tests.accounts.callers import new_players, staff
from tests.browser.table_page import sign_in
from tests.browser.test_desk import fits
from tests.fairplay.matches import feeder, mark, played, remember
from tests.support.server import eventually

pytestmark = pytest.mark.usefixtures("server_db")

TILES = "R1 R2 R3 R9 K4 K11 K12 K13 B7 @ B9 Y5 Y5 Y10 *"
CARDS = "AS 2S 3S 9S 4H JH QH KH 7D 8D 9D 5C 5C 10C *"
MOMENTS = {
    "sharing": Moment("coming", 1, 9, 1, 0, CARDS, "4H", other=CARDS, kept="9S"),
    "program": Moment("agreed", 1, 9, 1, 0, TILES, "K4", antique="B8"),
    "throwing": Moment("lapse", 1, 9, 1, 0, TILES, "*", better="discard K4", antique="B8"),
}


def guilty_of_everything(number):
    won, leaning = number % 2 == 1, [1.0, 0.5 + number % 3, -0.5, 1.0]
    habits = {"hard": 14, "agreed": 14 - number % 5 // 4, "times": [2000, 2100 + 30 * number] * 9}
    lapses = number % 3 if won else 9 + number % 5
    return mark(won, feeding=leaning, sharing=leaning, lapses=lapses, moments=MOMENTS, **habits)


def test_each_kind_of_case_is_drawn_for_a_phone(server, page):
    four = new_players(4)
    remember(four, map(guilty_of_everything, range(16)))
    for player in four[:2]:
        Visit.objects.create(player=player, device=four[0].name, seen_at=timezone.now())
    table = played(four, feeder, rounds=2)
    cases = Case.objects.filter(subject=four[0])
    eventually(cases.exists)
    assert {case.kind for case in cases} == {*DETECTORS, "accounts"}

    sign_in(page, server, staff(Role.MODERATOR).name)
    for case in sorted(cases, key=lambda case: case.kind == "feeding"):
        page.goto(reverse("admin:case", args=[case.pk]))
        shown = page.locator(".evidence")
        expect(shown.locator("circle")).to_have_count(len(case.evidence.get("points", ())))
        fits(page)
    shown.get_by_role("link", name="See it in the replay").tap()
    page.wait_for_url(f"**/t/{table.id}/replay?at=*")
