"""The bots at tile KonKan. Seat 0 is to act, and the Jokers show Y4."""

from functools import partial

import pytest

from games.bots import BEGINNER, EXPERT, REGULAR, arena, move_in, tiles
from games.engine.match import Match
from games.rules import find
from tests.games.rules.tiles.table import GHOST, KONKAN, OPEN, OPENING_TILES, TEN

READY = f"{OPENING_TILES} R1 B3 Y12 K2 R5 B6"
NINE_REDS = "R1 R2 R3 R4 R5 R6 R7 R8 R9"


def position(hand, me=None, thrower=None, table=(), rules="erbil", **given):
    given = {
        "hands": [hand, None, None, None],
        "cap": "Y5",
        "phase": "draw" if "discards" in given else "play",
        "stock": "Y7",
        "seats": [me or {}, {}, {}, thrower or {}],
        "melds": [{"seat": 1, "pieces": meld} for meld in table],
    } | given
    return Match.from_position(find(rules), given)


def whole_turn(match, level=EXPERT, careful=False):
    moves = []
    while match.playing and match.round.turn == 0:
        moves.append(move_in(match, level))
        match.play(match.rules.grammar.parse(moves[-1]), careful=careful)
    return moves


def turn(hand, me=None, *args, **given):
    """The moves of the regular bot's whole turn, none of which has a cost."""
    careful = "picks" not in (me or {})
    return whole_turn(position(hand, me, *args, **given), REGULAR, careful)


def expert(*args, **given):
    return whole_turn(position(*args, **given))


def options(match, past=()):
    return {each.move: each for each in tiles.options(match.rules, match.view(0), list(past))}


def plays_a_match(rules):
    bots = [partial(move_in, level=level) for level in (EXPERT, BEGINNER)]
    match, _ = arena.play(rules, bots, "smoke", 0)
    assert [line["finisher"] is not None for line in match.sheet[:3]] == [True] * 3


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


def test_the_expert_opens_for_its_partners_bar():
    best, *_ = options(position(READY)).values()
    assert best.reason.code == "open_partner"


def test_it_opens_high_when_that_sets_the_opponents_bar():
    match = position(f"{OPENING_TILES} R2 R3 R4 Y12 K2 B6", seats=[{}, {}, OPEN, {}])
    assert next(iter(options(match).values())).reason.code == "open_rivals"
    whole_turn(match)
    assert match.view(1)["bar"] > 82


def test_short_of_the_bar_it_keeps_the_high_pair():
    assert expert("R9 K9 Y9 B10 B11 B12 R2 K2 R12 K12")[-1] in ("discard R2", "discard K2")


def test_it_does_not_throw_what_the_next_seat_can_add():
    def worth(next_seat):
        match = position("K10 R1 B3 Y12", seats=[{}, next_seat, OPEN, {}], table=["K7 K8 K9"])
        return options(match)["discard K10"].worth

    assert worth(OPEN) < worth({})


def test_it_keeps_a_konkan_players_colour_from_it():
    match = position("R7 B7", seats=[{}, KONKAN, {}, {}])
    for taken, thrown in (("R2", "B7"), ("B2", "R7")):
        assert next(iter(options(match, [(1, "take", taken)]))) == f"discard {thrown}"


def test_the_expert_takes_to_steal_a_joker():
    assert expert("R1 B3 Y12 K2", OPEN, table=["K7 * K9"], discards="K8")[:2] == [
        "take",
        "swap 1 K8",
    ]


def test_the_expert_makes_a_second_pick_only_to_finish():
    me, table = OPEN | {"picks": 1}, ["K7 K8 K9"]
    assert expert("R1 B3", me, KONKAN, table, discards="K10")[0] == "draw"
    assert verbs(expert("R1", me, KONKAN, table, discards="K10")) == ["take", "add", "discard"]


def test_it_goes_for_konkan_when_that_is_nearest_but_never_on_a_ghosts_tile():
    hand = "R1 R2 R3 R4 R5 R6 R7 R8 R10 K2 K3 K4 B12 Y1"
    match = position(hand, discards="R9", table=["B9 B10 B11"])
    assert whole_turn(match)[0] == "take"
    assert expert(hand, thrower=GHOST, discards="R9")[0] == "draw"


def test_it_goes_for_a_farther_konkan_when_nothing_else_saves_the_match():
    def first(totals):
        hand = "R1 R2 R3 R5 R6 R8 R10 K2 K3 K4 B7 B8 Y12 K13"
        return expert(hand, discards="R9", totals=totals, rules="quick", round=5)[0]

    assert [first([0, 0]), first([0, 150]), first([0, 250])] == ["draw", "draw", "take"]


def test_in_konkan_it_collects_its_run_and_locks_a_spare_tile():
    hand = "R1 R2 R3 R4 R5 R6 R7 R8 K2 K3 K4 B10 Y1 Y9"
    moves = expert(hand, KONKAN, table=["B7 B8 B9"], discards="R9")
    assert moves[:2] == ["take", "add 1 high B10"]
    assert moves[2] in ("discard Y1", "discard Y9")


def test_in_sulaymaniyah_it_locks_four_times_for_a_konkan_ten():
    table = ["B7 B8 B9", "K7 K8 K9"]
    match = position(f"{TEN} B6 B10 K6 K10 Y1", KONKAN, table=table, rules="sulaymaniyah")
    whole_turn(match)
    assert match.sheet[0]["ending"] == "konkan-10"


@pytest.mark.parametrize(
    ("hand", "choice"),
    [
        ("R1 R2 R3 R5 R6 R8 * K2 K9 B7 B8 Y1 Y12 K13", "none"),
        ("R1 R2 R3 R5 R6 R8 R9 K2 K9 B7 B8 Y1 Y12 K13", "joker"),
        ("R1 R2 R7 R12 K3 K4 K9 K13 B2 B7 B8 Y1 Y6 Y12", "xarbat"),
    ],
)
def test_its_force_konkan_choice(hand, choice):
    assert move_in(position(hand, phase="choose", captain=1), EXPERT) == f"choose {choice}"


SHORT = [{"seat": 0, "pieces": "R9 K9 Y9", "provisional": True}]
TAKEN = {"progress": {"taken": "B3"}}


@pytest.mark.parametrize("level", [BEGINNER, EXPERT])
@pytest.mark.parametrize(
    ("left", "expected"),
    [
        ({"melds": SHORT}, "undo discard"),
        ({"melds": SHORT, "progress": {"moves": 60}}, "discard"),
        (TAKEN, "undo draw discard"),
        (TAKEN | {"thrower": GHOST}, "undo draw discard"),
        ({"progress": {"taken": "B3", "undone": True}}, "discard"),
        ({"me": GHOST}, "discard"),
        ({"me": KONKAN}, "discard"),
        ({"me": OPEN | {"picks": 2}, "thrower": KONKAN}, "discard"),
    ],
)
def test_it_ends_a_turn_that_a_person_began(left, expected, level):
    assert verbs(whole_turn(position("R1 B3 Y12 K2", **left), level)) == expected.split()


def test_the_expert_puts_a_second_pick_back():
    assert expert("R1 B3 Y12", OPEN | {"picks": 2}, KONKAN, **TAKEN)[:2] == ["undo", "draw"]


def test_nearness_is_to_a_ten_run_in_konkan():
    def nearness(me):
        match = position(f"{NINE_REDS} K2 K3 K4 K5 Y1", me, phase="draw")
        return tiles.nearness(match.rules, match.view(0))

    assert nearness(KONKAN) == (1, {"R10"})
    assert nearness({}).outs > {"R10", "K1", "K6"}


def test_the_expert_and_the_beginner_play_a_match_out():
    plays_a_match(find("turbo"))
