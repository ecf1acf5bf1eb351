"""The card games' tables fit every screen, and say what their own rules need."""

import json
import secrets
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.tables.seating import start_table
from tests.browser.table_page import DESKTOP, PHONE, SIDEWAYS, TablePage, sign_in, sit

pytestmark = pytest.mark.usefixtures("server_db")

LEAST_CARD_PX = 26
LEAST_HELD_PX = 46


def melds(*by_seat):
    return [
        {"seat": seat, "pieces": pieces}
        for seat, table in enumerate(by_seat)
        for pieces in table.split("/")
    ]


CROWDED = {
    "konkan": {
        "hands": ["AS 2S 3S 9H 10H JH QH 4D 4C 4H KD 7C * 8S 10D", "5H", "6H", "JS"],
        "melds": melds(
            "5S 6S 7S",
            "2H 3H 4H 5H 6H 7H/KS KH KC/9D 10D JD QD",
            "2C 3C 4C 5C/8H 8D 8C/JC QC KC AC/2D 3D 4D",
            "9S 10S * QS/AH AD AC/5D 6D 7D 8D/6C 7C 8C",
        ),
        "seats": [{"opened": 51}, {"opened": 104}, {"opened": 60}, {"opened": 77}],
        "discards": "2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS 9C 10C 2H 3H",
        "phase": "play",
        "totals": [100, 87, -10, 64],
    },
    "conquian": {
        "hands": ["6o", "12o", "11o", "10o"],
        "melds": melds(
            "3b 4b 5b 6b/12c 12e 12b", "1o 1c 1e/2o 2c 2e 2b", "4e 5e 6e 7e 10e 11e", "3o 3c 3e"
        ),
        "discards": "1b 7b 10b 11b 4o 5o 7o 4c 5c 7c 6c",
    },
    "chinchon": {
        "hands": ["1o 2o 3o 12o 12c 12e 4c 2b", None, None, None],
        "discards": "1b 7b 10b 11b 4o 5o 7o 5c 7c 6c",
        "phase": "play",
        "totals": [100, 87, -10, 64],
    },
}


@pytest.mark.parametrize("rules", CROWDED)
def test_a_crowded_table_and_its_dialogs_fit(server, new_page, rules):
    page = new_page(reduced_motion="reduce")
    table, _ = sit(server, page, CROWDED[rules], rules=rules, hints=True)
    for width, height in (PHONE, SIDEWAYS, DESKTOP):
        page.set_viewport_size({"width": width, "height": height})
        table.tap(table.button("Menu"))
        expect(table.dialog).to_be_visible()
        assert table.misfits() == []
        table.tap(table.button("Score sheet"))
        expect(table.dialog).to_contain_text("No round has ended yet.")
        assert table.misfits() == []
        page.keyboard.press("Escape")
        for cards, least in [(".felt", LEAST_CARD_PX), (".held", LEAST_HELD_PX)]:
            widths = page.locator(f"{cards} .playing-card").evaluate_all(
                "all => all.map(e => e.offsetWidth)"
            )
            assert min(widths) >= least, (cards, width)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(e => e.name).join()")
    games = ("tiles", *CROWDED)
    assert [game for game in games if f"/tables/{game}/" in loaded] == [rules]


def test_a_knocked_out_player_watches_a_table_with_no_clock(server, page):
    start = {"hands": ["", None, None], "totals": [101, 20, 30], "turn": 1}
    table, _ = sit(server, page, start, people=3, rules="konkan", clock={})
    expect(table.seat(0).locator(".badge")).to_have_text("Out")
    expect(table.screen).to_contain_text("You are out of the match.")
    expect(page.get_by_role("heading", level=1)).to_have_text("Round 1")
    expect(page.get_by_role("timer")).to_have_count(0)
    table.tap(page.locator(".totals"))
    expect(table.dialog).to_contain_text("at 101 you are out")


def test_the_menu_links_to_the_rules_in_force(server, page):
    options = {"deck": 48, "limit": 50}
    table, _ = sit(server, page, people=3, rules="chinchon", options=options)
    table.tap(table.button("Menu"))
    link = page.get_by_role("link", name="Rules of this table").get_attribute("href")
    query = parse_qs(urlsplit(link).query)
    assert (query["seats"], json.loads(query["options"][0])) == (["3"], options)
    page.goto(link)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Chinchón")


def test_a_spectator_sees_bots_levels_and_the_end_of_a_long_name(server, page):
    number = str(secrets.randbelow(9 * 10**5) + 10**5)
    players = [Player.objects.create_user(f"WanderingNightingale{number}"), "beginner", "expert"]
    made = start_table(mode="room", rules="conquian", players=players)
    sign_in(page, server, Player.objects.create_guest().name)
    table = TablePage(page).visit(made.id)
    expect(page.locator(".badge.is-bot")).to_have_text(["Beginner bot", "Expert bot"])
    expect(table.seat(0).get_by_text(number)).to_be_in_viewport(ratio=1)
    expect(page.locator(".holding")).to_have_count(3)
    assert table.misfits() == []


def test_two_play_tiles_under_their_own_names(server, page):
    table, (me, _) = sit(server, page, people=2, rules="erbil")
    rival = me.view()["players"][1]["name"]
    expect(page.locator(".totals bdi")).to_have_text(["You", rival])
    assert table.misfits() == []
