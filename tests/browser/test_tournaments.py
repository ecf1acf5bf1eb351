import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from accounts.models import Role
from tests.accounts.callers import new_players, staff
from tests.browser.axe import violations
from tests.browser.table_page import sign_in
from tests.support.server import eventually
from tests.tournaments.clients import Entrant
from tests.tournaments.events import end, on, shift
from tournaments.models import Event, Member

pytestmark = pytest.mark.usefixtures("server_db")

ZONE = "Asia/Baghdad"


def is_sound(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert violations(page) == []


def announce(page):
    page.goto("/events")
    page.get_by_role("link", name="Announce a tournament").tap()
    expect(page.get_by_label("Time zone")).to_have_value(ZONE)
    page.get_by_label("Name").fill("Newroz Cup")
    starts = datetime.now(ZoneInfo(ZONE)) + timedelta(minutes=30)
    page.get_by_label("Starts").fill(f"{starts:%Y-%m-%dT%H:%M}")
    page.get_by_label("Minutes of check-in").fill("60")
    page.get_by_label("Seconds to come").fill("900")
    page.get_by_label("Prizes").fill("250,000\n100,000\nA tea set")
    page.get_by_label("Currency").fill("IQD")
    is_sound(page)
    page.get_by_role("button", name="Announce").tap()
    expect(page.locator("#summary time")).to_contain_text(f"{starts.hour % 12 or 12}:{starts:%M}")
    return Event.objects.get(pk=page.url.rpartition("/")[2])


def invite(page, players):
    page.get_by_role("link", name="Manage").tap()
    page.get_by_role("link", name="Import entrants").tap()
    page.wait_for_load_state()
    sheet = f"team;player 1;player 2\r\nFalcons;{players[0].name};{players[1].name}\r\n"
    for text, words in (
        (f"{sheet}x;nobody", "no player called nobody"),
        (sheet, "1 side is ready"),
    ):
        file = {"name": "sides.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}
        page.get_by_label("File").set_input_files(file)
        expect(page.locator("#report")).to_contain_text(words)
    page.get_by_label("Reason").fill("The club's list")
    page.get_by_role("button", name="Invite them all").tap()
    expect(page.get_by_text("They are invited")).to_be_visible()
    is_sound(page)


def test_four_teams_go_from_entry_to_the_trophy(server, new_page):
    desk, page = new_page(timezone_id=ZONE), new_page(timezone_id="America/Mexico_City")
    ava, *others = new_players(8)
    sign_in(desk, server, staff(Role.ORGANISER).name)
    event = announce(desk)
    invite(desk, others[1:3])
    dara, *rest = (Entrant(server.url, player, event.pk) for player in others)

    sign_in(page, server, ava.name)
    page.goto("/events")
    page.get_by_role("link", name=re.compile("Newroz Cup.*250,000 IQD")).last.tap()
    page.get_by_label("Your partner").fill(dara.name)
    page.get_by_label("Team name").fill("Teapots")
    is_sound(page)
    page.get_by_role("button", name="Enter").tap()
    expect(page.get_by_role("heading", name="Waiting for an answer")).to_be_visible()
    for invited in (dara, *rest[:2]):
        invited.act("accept", entry=Member.objects.get(player__name=invited.name).entry_id)
    rest[2].enter_with(rest[3])
    for alone in rest[4:]:
        alone.act("enter")
    expect(page.get_by_role("heading", name="You have a place")).to_be_visible()
    expect(page.locator("#summary")).to_contain_text("4 / 64")

    desk.goto(f"/events/{event.pk}")
    shift(event, timedelta(hours=1))
    # The semi-final is won at the table, where the rivals sit down and then leave.
    page.wait_for_url(re.compile(r"/t/\w+$"))
    first, second = eventually(lambda: all(m.table_id for m in on(event)) and on(event))
    assert page.url.endswith(first.table_id)
    expect(desk.get_by_role("link", name="Watch")).to_have_count(2)
    for entrant in (dara, *rest):
        entrant.sit_down()
    eventually(lambda: dara.view()["phase"] != "dealing")
    for rival in rest[4:]:
        rival.post("quit").raise_for_status()
    end(second, winner=2)

    final = eventually(lambda: [m for m in on(event) if m.round == 2 and m.table_id])[0]
    page.wait_for_url(f"**/t/{final.table_id}")
    for entrant in (dara, *rest[:2]):
        entrant.sit_down()
    eventually(lambda: dara.view()["phase"] != "dealing")
    page.goto(f"/events/{event.pk}")
    expect(page.get_by_role("list", name="Your path").get_by_role("listitem")).to_have_count(2)
    end(final, winner=1, by=290)
    expect(page.get_by_role("heading", name="Champion")).to_be_visible()
    expect(page.locator(".bracket .yours .winner").last).to_contain_text(
        re.compile(r"Teapots.*340", re.S)
    )
    is_sound(page)

    page.locator(".podium").get_by_role("link", name=ava.name).tap()
    expect(page.get_by_role("region", name="Trophies")).to_contain_text("Newroz Cup")
