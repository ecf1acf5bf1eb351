import pytest

from games.bots import decide
from games.engine.match import Match
from games.rules import find
from tests.games.rules.tiles.table import GHOST, KONKAN, OPEN, OPENING_TILES, TEN


def turn(hand, me=None, thrower=None, table=(), **position):
    """The moves of the bot's whole turn."""
    rules = find("erbil")
    given = {
        "hands": [hand, None, None, None],
        "cap": "Y5",
        "phase": "draw" if "discards" in position else "play",
        "stock": "Y7",
        "seats": [me or {}, {}, {}, thrower or {}],
        "melds": [{"seat": 1, "pieces": meld} for meld in table],
    }
    match, moves = Match.from_position(rules, given | position), []
    while match.playing and match.round.turn == 0:
        moves.append(decide(rules, match.view(0)))
        match.play(rules.grammar.parse(moves[-1]), careful=not match.view(0)["seats"][0]["picks"])
    return moves


def verbs(moves):
    return [move.split()[0] for move in moves]


def test_it_opens_as_soon_as_it_can():
    assert verbs(turn(f"{OPENING_TILES} R1 B3")) == ["meld", "discard"]
    assert verbs(turn("R9 K9 Y9 B10 B11 B12 R1 B3")) == ["discard"]


@pytest.mark.parametrize(("top", "first"), [("K9", "take"), ("Y1", "draw")])
def test_unopened_it_takes_only_to_open(top, first):
    assert turn(f"{OPENING_TILES[:-3]} R1 B3", discards=top, thrower=GHOST)[0] == first


def test_it_takes_steals_and_adds():
    moves = turn("K10 R1 B3 Y12", OPEN, table=["K7 * K9"], discards="K8")
    assert verbs(moves) == ["take", "swap", "add", "add", "discard"]


def test_it_makes_a_second_pick_only_to_finish():
    me, table = OPEN | {"picks": 1}, ["K7 K8 K9"]
    assert turn("R1 B3", me, KONKAN, table, discards="K10")[0] == "draw"
    assert verbs(turn("R1 R2 B9", me, KONKAN, discards="R3")) == ["take", "finish"]


def test_it_throws_the_loneliest_tile_and_the_costliest_first():
    assert turn("R12 R13 K2 B7 *  R1 K3 Y9") == ["discard Y9"]


def test_it_finishes_sneakily():
    assert verbs(turn("R1 R2 R3 K2 K3 K4 B2 B3 B4 B5 R2 K2 B2 Y2 B9")) == ["finish"]


def test_in_konkan_it_locks_to_finish():
    moves = turn(f"{TEN} K2 K3 K4 B10 Y1", KONKAN, table=["B7 B8 B9"])
    assert moves == ["add 1 B10", f"finish {TEN} / K2 K3 K4 discard Y1"]
