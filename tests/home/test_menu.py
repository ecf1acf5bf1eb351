import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from games.rules import RULES
from home import menu
from matchmaking.modes import GAMES, QUICK, other_games
from tests.accounts.callers import new_players
from tests.home.reading import plain, words
from tests.support.tables import start_paired

pytestmark = pytest.mark.django_db

FULL_MATCH = "Rounds 7 + Determine Opening 81 Draw 15 s Throw 30 s"
CARDS = {
    "Quick Play": "Rounds 5 Opening 81 Draw 15 s Throw 30 s Not for rank",
    "Ranked": f"{FULL_MATCH} Counts for rank",
    "Sulaymaniyah Classic": f"{FULL_MATCH} Not for rank",
    "Turbo": "Rounds 3 Opening 61 Draw 10 s Throw 25 s Not for rank",
    "Tournament": f"past winners. {FULL_MATCH} Not for rank",
    "Kirkuk Classic": "not published yet, so it is locked. Coming soon",
    "Private Room": "the host’s choice. Host a room Join by code Not for rank",
}


def mode_cards(client):
    found = re.findall(r'<(form|article) class="card mode(.*?)</\1>', client.get("/").text, re.S)
    return {plain(re.search("<h2>.*</h2>", html)[0]): html for _, html in found}


def test_the_modes_in_order_with_their_terms(client):
    cards = mode_cards(client)
    assert list(cards) == list(CARDS)
    for title, terms in CARDS.items():
        assert plain(cards[title]).endswith(terms)


def test_what_cannot_be_played_has_no_control(client):
    assert not re.search("<(a|button|input) |tabindex", mode_cards(client)["Kirkuk Classic"])


def test_the_tournament_card_leads_to_the_events(client):
    assert f'href="{reverse("events")}"' in mode_cards(client)["Tournament"]


def test_every_link_leads_to_a_page(client):
    links = set(re.findall(r'<a [^>]*href="([^"]*)"', client.get("/").text))
    assert links >= {"/rules", "/rooms/new", "/join", *(f"/rules/{game.key}" for game in GAMES)}
    assert {link: client.get(link).status_code for link in links} == dict.fromkeys(links, 200)


def test_every_picture_is_in_its_sprite(client):
    used = set(re.findall(r'<use href="/static/(.*?)#(.*?)"', client.get("/").text))
    assert {("tables/art/french.svg", "joker"), ("tables/art/spanish.svg", "c12e")} <= used
    for sprite, symbol in used:
        assert f'<symbol id="{symbol}"' in Path(finders.find(sprite)).read_text()


def test_variants_share_their_games_card():
    keys = [[game.key for game in family] for family in menu.families(GAMES)]
    assert ["hand", "hand-saudi", "hand-partners"] in keys
    assert ["konkan"] in keys


def test_a_new_game_is_offered_with_no_change_here(client, monkeypatch):
    own = {"key": "loba", "title": "Loba", "pitch": "New.", "emblem": "1o 2o", "seat_counts": (3,)}
    monkeypatch.setattr(menu, "GAMES", other_games([type("Loba", (RULES["chinchon"],), own)]))
    page = client.get("/")
    entry = "Loba New. Loba: Rules 3 players Out at 101 Clocks 15 / 25 s Loba: Play bots"
    assert entry in words(page)
    assert 'action="/play/loba"' in page.text


def test_a_seated_player_can_start_nothing_else(client):
    [player] = new_players(1)
    client.force_login(player)
    start_paired(QUICK, [player, *["regular"] * 3])
    # A lesson takes no seat, so its button, above these, stays open.
    buttons = re.findall("<button[^>]*>", client.get("/").text.partition("button resume")[2])
    assert {" disabled" in button for button in buttons} == {True}


def test_the_kept_parts_of_the_menu_follow_each_readers_language_and_seat(client):
    def page(language="en"):
        return client.get("/", headers={"accept-language": language}).text

    for title in ("Quick Play", "Private Room", "Card games"):
        assert title in page()
        assert title not in page("es")
    players = new_players(4)
    client.force_login(players[0])
    assert " disabled" not in page()
    start_paired(QUICK, players)
    assert not re.search(r"<h2><button>|<button formaction=(?![^>]* disabled)", page())
