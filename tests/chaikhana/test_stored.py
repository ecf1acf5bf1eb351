"""Databases that earlier versions stored: dumps of real servers, with what their API then said."""

import json
import time
from pathlib import Path

import psycopg
import pytest
from django.conf import settings
from django.contrib.auth import authenticate
from django.test import Client

from chaikhana import upgrade
from games.engine.record import verify
from games.rules import find
from games.stats import tasks as stats
from games.tables import clocks
from tests.support.players import bots_move
from tests.support.services import pointed_at

STORED = Path(__file__).with_name("stored")
YEAR_2100_NS = 4_102_444_800 * 10**9


@pytest.fixture(params=sorted(path.stem for path in STORED.glob("*.sql")))
def then(request, services, django_db_blocker):
    home, name = settings.DATA.database_url, f"stored_{request.param_index}"
    with psycopg.connect(home, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    url = home.removesuffix("postgres") + name
    with psycopg.connect(url) as database:
        database.execute((STORED / f"{request.param}.sql").read_text(encoding="utf-8"))
    with django_db_blocker.unblock(), pointed_at(url, settings.REDIS_URL):
        upgrade.migrate()
        yield json.loads((STORED / f"{request.param}.json").read_bytes())


def test_it_opens_whole_and_its_live_match_goes_on(then, monkeypatch):
    seats = [Client(headers={"Authorization": f"Bearer {t}"}) for t in then["tokens"].values()]

    def get(call, seat=0):
        answer = seats[seat].get(f"/api/v1/{call}")
        assert answer.status_code == 200, (call, answer.text)
        return answer.json()

    assert [get("me", seat)["name"] for seat in range(4)] == list(then["tokens"])
    assert authenticate(username="هێمن", password="a long password").name == "هێمن"
    assert get("me")["ranked"].items() >= then.get("ranked", {}).items()
    if "room" in then:
        assert get(f"rooms/{then['room']}")["rules"] == "conquian"
    for table, record in then["records"].items():
        assert get(f"tables/{table}/record").items() >= record.items()
        assert (
            verify(find, record).winners == get(f"tables/{table}/replay")["events"][-1]["winners"]
        )
        if "reviews" in then:
            assert get(f"tables/{table}/review") == then["reviews"][table]
    stats.count()
    profile = seats[0].get("/players/Aram/matches").text
    assert all(table in profile for table in then["records"])

    live = f"tables/{then['live']['table']}"
    for field in ("seq", "hand", "turn", "discards", "melds", "stock_left", "commitment"):
        assert get(live)[field] == then["live"][field]
    with monkeypatch.context() as later:
        later.setattr(time, "time_ns", lambda: YEAR_2100_NS)
        assert clocks.lateness() > 0, "the sweep must find the clock that was running"
    view = get(live, then["live"]["turn"])
    move = {"seq": view["seq"], "move": bots_move(view)}
    played = seats[view["seat"]].post(f"/api/v1/{live}/moves", move, "application/json")
    assert played.status_code == 200
