"""Outside programs, and the example in the docs."""

import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import httpx

from tests.support.players import ApiPlayer, play_until
from tests.support.server import eventually

EXAMPLE = Path(__file__).parents[3] / "docs" / "bot.py"


def sign_up(server, **more):
    given = {"username": f"p-{uuid4().hex[:12]}", "password": uuid4().hex} | more
    return httpx.post(f"{server.url}/api/v1/players", json=given).json()["token"]


def test_a_bot_account_is_kept_out_of_every_queue(server):
    program = ApiPlayer(server.url, sign_up(server, bot=True))
    for asked in ({"mode": "ranked"}, {"mode": "quick"}, {"mode": "hand", "bots": True}):
        answer = program.http.post("queue", json=asked)
        assert (answer.status_code, answer.json()["code"]) == (403, "bot_account")


def test_the_example_bot_plays_a_match_in_a_room_and_is_labelled(server):
    host = ApiPlayer(server.url, sign_up(server))
    terms = {"rules": "erbil", "seats": 2, "options": {"rounds": 1}, "clock": None}
    code = host.http.post("rooms", json=terms).json()["code"]
    command = [sys.executable, EXAMPLE, server.url, sign_up(server, bot=True), code]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as example:
        try:
            host.table = eventually(
                lambda: host.http.post(f"rooms/{code}/start").json().get("table")
            )
            view = play_until([host])
            assert example.communicate(timeout=60)[0] == f"Totals: {view['totals']}\n"
        finally:
            example.kill()
    assert [each["bot"] for each in view["players"]] == [None, "program"]
    assert any(entry[1:3] == [1, "player"] for entry in host.get("record").json()["log"])
