from urllib.parse import quote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Player
from games.stats import counting, reading
from games.tables.models import ROOM
from games.tables.seating import start_table
from home.profile import chart
from matchmaking import ladder, ledger
from matchmaking.modes import RANKED
from tests.accounts.callers import call, new_players, refusal
from tests.games.stats.matches import BOTS, close, counted, played
from tests.home.company import befriend
from tests.home.reading import words
from tests.support.tables import start_paired

pytestmark = pytest.mark.django_db


@pytest.fixture
def four():
    return [Player.objects.create_user(name) for name in ("Ava", "Bo", "Cy", "Di")]


def ranked(players, times=1, winners=(0,)):
    for _ in range(times):
        table = start_paired(RANKED, players)
        close(table, totals=[613, 340], winners=winners, sides=[0, 1, 0, 1])
        ledger.catch_up()
    counting.catch_up()
    return table


def test_a_profile_and_its_call_tell_the_same(client, four):
    ranked(four, 6)
    ed, fi = (Player.objects.create_user(name) for name in ("Ed", "Fi"))
    last = ranked([four[0], ed, four[2], fi], winners=[1])
    counted([four[0], *BOTS], "turbo", "turbo")
    page, told = client.get("/players/Ava"), call("GET", "players/Ava").json()
    text, points = words(page), ladder.standing_of(four[0]).points

    assert "Ranked 7 matches Wins 6 Losses 1 Win rate 86% Win streak 0 Best streak 6" in text
    assert "Turbo against bots 1 match Wins 1" in text
    assert "Best partners Cy Won 6 of 7" in text
    assert "Ranked with Cy against Ed · Fi Lost −" in text
    assert f'href="/t/{last.id}/replay"' in page.text
    assert f"to {points}. Lowest:" in page.text
    assert "On fire" in text

    assert told["ranked"]["points"] == told["points"][-1]["points"] == points
    assert told["partners"] == [{"name": "Cy", "played": 7, "wins": 6}]
    modes = [(each["mode"], each["against_bots"], each["wins"]) for each in told["modes"]]
    assert modes == [("ranked", False, 6), ("turbo", True, 1)]
    wins = next(each for each in told["achievements"] if each["key"] == "wins")
    assert (wins["progress"], wins["goal"], wins["earned_at"]) == (6, 25, None)
    assert "Win 25 matches against people. 6 / 25" in words(client.get("/players/Ava/achievements"))


def test_finishes_steals_and_openings_are_shown(client, four):
    played(four)
    counting.catch_up()
    best = max(four, key=lambda player: len(reading.tallies(player.pk)[0].finishes))
    [told] = call("GET", f"players/{best.name}").json()["modes"]
    text = words(client.get(f"/players/{best.name}"))
    assert f"Average opening {told['average_opening']:g} Jokers stolen {told['steals']}" in text
    assert f"Ordinary {told['finishes']['normal']}" in text


def test_a_voided_match_stays_in_the_history_with_no_points(client, four):
    table = ranked(four, 6)
    ledger.void(table.id)
    counting.void(table.id)
    latest = call("GET", "players/Ava/matches").json()["matches"][0]
    assert (latest["table"], latest["voided"], latest["points_change"]) == (table.id, True, None)
    text = words(client.get("/players/Ava"))
    assert "Ranked 5 matches" in text
    assert "Bo · Di Voided 613 : 340" in text


def test_placements_tell_no_points(four):
    ranked(four, 2)
    told = call("GET", "players/Ava").json()
    assert (told["ranked"]["points"], told["points"]) == (None, [])
    matches = call("GET", "players/Ava/matches").json()["matches"]
    assert [each["points_change"] for each in matches] == [None, None]


def test_history_is_paged_and_rooms_are_only_in_ones_own(client, four):
    alone = [four[1], *BOTS]
    tables = [counted(alone).id for _ in range(reading.PAGE_SIZE + 1)][::-1]
    room = counted(four, ROOM, "erbil").id
    first = call("GET", "players/Bo/matches", four[0]).json()
    second = call("GET", f"players/Bo/matches?before={first['next']}").json()
    assert [each["table"] for each in first["matches"] + second["matches"]] == tables
    assert second["next"] is None
    assert f'href="?before={first["next"]}"' in client.get("/players/Bo/matches").text
    assert room not in client.get("/players/Bo").text + client.get("/players/Bo/matches").text

    own = call("GET", "players/Bo/matches", four[1]).json()["matches"][0]
    assert (own["table"], own["outcome"], own["totals"]) == (room, "loss", [340, 613])
    assert own["title"] == "Private Room · Tile KonKan"
    assert own["partners"] == [{"seat": 3, "name": "Di", "bot": None}]


def test_more_matches_take_no_more_queries(client, four):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in ("/players/Ava", "/players/Ava/matches", "/api/v1/players/Ava"):
                assert client.get(path).status_code == 200
        return len(made)

    client.force_login(four[1])
    ranked(four, 6)
    queries()
    few = queries()
    for mode in ("quick", "turbo", "sulaymaniyah"):
        counted([four[0], *new_players(3)], mode, mode)
    ranked(four)
    assert queries() == few


def test_only_a_friend_is_led_to_a_live_table_and_never_to_a_room(client, four):
    ava, bo, cy, di = four
    table = start_table(mode="quick", rules="quick", players=[ava, *BOTS]).id
    start_table(mode=ROOM, rules="erbil", players=[di, *BOTS])
    befriend(ava, bo)
    befriend(di, bo)
    shown = [call("GET", "players/Ava", by).json()["table"] for by in (bo, cy, None)]
    assert shown == [table, None, None]
    assert call("GET", "players/Di", bo).json()["table"] is None
    client.force_login(bo)
    page = client.get("/players/Ava")
    assert f'href="/t/{table}"' in page.text
    assert reverse("report", args=["Ava"]) in page.text
    assert reverse("report", args=["Bo"]) not in client.get("/players/Bo").text


def test_a_name_is_found_however_it_is_typed(client):
    Player.objects.create_user("کاوە 7")
    assert "کاوە 7" in words(client.get(f"/players/{quote('كاوه ٧')}"))


@pytest.mark.parametrize("name", ["nobody", "a%00b", "x" * 5000])
def test_nobody_by_that_name(client, name):
    for end in ("", "/matches", "/achievements"):
        assert client.get(f"/players/{name}{end}").status_code == 404
    assert refusal(call("GET", f"players/{name}")) == (404, "not_found")


@pytest.mark.parametrize("before", ["x", "0", "9" * 30, "%00"])
def test_a_bad_page(client, four, before):
    assert client.get(f"/players/Ava/matches?before={before}").status_code == 404
    assert refusal(call("GET", f"players/Ava/matches?before={before}")) == (400, "invalid")


def test_an_achievements_notice_leads_to_its_list(client, four):
    counted(four)
    client.force_login(four[0])
    assert "You earned an achievement: First win" in words(client.get(reverse("notices")))
    assert client.get(reverse("my-achievements")).url == "/players/Ava/achievements"


def test_the_chart_spans_round_numbers():
    assert chart.draw([1010, 1090, 1050]) == (
        *("0.0,90.0 150.0,10.0 300.0,50.0", 1100, 1050, 1000, 1010, 1090),
    )
    assert chart.draw([0, 0]).line == "0.0,100.0 300.0,100.0"
    assert chart.draw([1000]) is None
