"""Finished matches for the tests that look back on them. Each is played once, and shared."""

import time
from functools import cache

from games.bots import strategy
from games.rules import find
from tests.support.players import PATIENCE, bots_move, seat
from tests.support.playouts import secret
from tests.support.server import eventually

MATCHES = {
    "tiles": {"bots": 3, "rules": "quick", "options": {"rounds": 2}},
    "konkan": {"bots": 1, "rules": "konkan", "options": {"rounds": 3}},
    "conquian": {"bots": 2, "rules": "conquian"},
    "chinchon": {"bots": 1, "rules": "chinchon", "options": {"limit": 50}},
}
BLUNDERS = 4
TRIES = 8


@cache
def finished(server, layout):
    """The program in seat 0, who made a slip worth reviewing."""
    for seed in range(TRIES):
        me = _played(server, layout, seed)
        if _review(me)[0]["slips"]:
            return me
    raise AssertionError(f"no match of {layout} had a slip")


def _review(me):
    return eventually(lambda: me.get("review").json()["seats"])


def _played(server, layout, seed):
    (me,) = seat(server, 1, bot_ms=0, pause_ms=0, secret=secret(seed), **MATCHES[layout])
    blunders, deadline = 0, time.monotonic() + 5 * PATIENCE
    while not (view := me.view())["over"]:
        assert time.monotonic() < deadline, f"the table is still at {view}"
        if view["turn"] != view["seat"]:
            time.sleep(0.05)
            continue
        move = bots_move(view)
        if blunders < BLUNDERS and move.startswith(("discard", "table")):
            move, blunders = _worst(view, move), blunders + 1
        me.move(move, view["seq"]).raise_for_status()
    return me


def _worst(view, usual):
    rules = find(view["rules"], len(view["players"]), view["options"])
    moves = [option.move for option in strategy(rules).options(rules, view, [])]
    return [usual, *(move for move in moves if move.startswith(("discard", "pass")))][-1]


def visit(page, me, rest=""):
    page.goto(f"/t/{me.table}/replay{rest}")
