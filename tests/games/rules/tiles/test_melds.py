import pytest

from tests.games.rules.tiles.table import OPEN, play, seat
from tests.support.referee import hand, melds, refused


def lay(written):
    return play(f"{written} Y7", f"meld {written}", me=OPEN)


@pytest.mark.parametrize(
    ("written", "laid"),
    [
        ("R9 K9 Y9", "R9 K9 Y9"),
        ("R9 K9 Y9 B9", "R9 K9 Y9 B9"),
        ("R1 R2 R3", "R1 R2 R3"),
        ("R1 R13 R12", "R12 R13 R1"),
        ("R7 R5 R6 R3 R4", "R3 R4 R5 R6 R7"),
        ("R5 * R7 * R9", "R5 * R7 * R9"),
        ("* R7 R5", "R5 * R7"),
        ("* R5 R6", "* R5 R6"),
        ("R6 R5 *", "R5 R6 *"),
        ("* R5 R6 *", "* R5 R6 *"),
        ("R13 R1 *", "* R13 R1"),
        ("* R1 R2", "R1 R2 *"),
        ("R9 K9 * *", "R9 K9 * *"),
        ("Y3 @ Y5", "Y3 @ Y5"),
        ("R4 @ K4", "R4 @ K4"),
    ],
)
def test_melds_are_read_in_any_order(written, laid):
    assert melds(lay(written)) == [laid]


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("R9 K9", "too_short"),
        ("R9 R9 K9", "repeated_suit"),
        ("R9 K9 Y9 B9 *", "full_set"),
        ("R13 R1 R2", "bridge"),
        ("R13 * R2", "bridge"),
        ("R3 R4 R6", "gap"),
        ("R3 R4 R4 R5", "repeated_rank"),
        ("R3 K4 R5", "not_a_meld"),
        ("R3 * *", "too_many_jokers"),
        ("R3 R4 R5 R6 R7 R8", "too_long"),
        ("R5 * R6", "ambiguous"),
        ("R5 R6 @", "not_a_meld"),
        ("@ @ R4", "repeated_suit"),
    ],
)
def test_what_is_no_meld_is_refused(written, code):
    assert refused(lay(written)) == code


def test_a_refusal_teaches_the_rule():
    assert lay("R9 R9 K9")["refusal"]["message"].startswith("Two reds in one group")


def test_the_shared_face_is_never_written():
    assert refused(play("* Y2 Y3 R1", "meld Y2 Y3 Y4", me=OPEN)) == "joker_face"


@pytest.mark.parametrize(
    ("written", "value"),
    [("R1 R2 R3", 15), ("R12 R13 R1", 30), ("R1 K1 B1", 30), ("R5 R6 *", 18), ("* R5 R6", 15)],
)
def test_values(written, value):
    low_bar = [{}, {"opened": 0}, {}, {"opened": 0}]
    assert seat(play(f"{written} Y7", f"meld {written}", seats=low_bar))["opened"] == value


@pytest.mark.parametrize(
    ("meld", "move", "after"),
    [
        ("K7 * K9", "add 1 K10", "K7 * K9 K10"),
        ("K7 * K9", "add 1 low *", "* K7 * K9"),
        ("K7 * K9", "add 1 high *", "K7 * K9 *"),
        ("K1 K2 K3", "add 1 *", "K1 K2 K3 *"),
        ("K11 K12 K13", "add 1 K1", "K11 K12 K13 K1"),
        ("K7 R7 *", "add 1 B7", "K7 R7 * B7"),
        ("Y1 Y2 Y3", "add 1 @", "Y1 Y2 Y3 @"),
        ("K3 K4 K5 K6 K7", "add 1 K8", "K3 K4 K5 K6 K7 K8"),
    ],
)
def test_adding(meld, move, after):
    assert melds(play(f"{move.split()[-1]} Y7", move, me=OPEN, table=[meld])) == [after]


TWELVE = " ".join(f"K{number}" for number in range(2, 14))


@pytest.mark.parametrize(
    ("meld", "move", "code"),
    [
        ("K7 * K9", "add 1 *", "ambiguous"),
        (TWELVE, "add 1 K1", "ambiguous"),
        (f"K1 {TWELVE}", "add 1 K1", "no_fit"),
        ("K7 * K9", "add 1 low K10", "no_fit"),
        ("K7 * K9", "add 1 K8", "no_fit"),
        ("K12 K13 K1", "add 1 K2", "no_fit"),
        ("K7 R7 B7", "add 1 K7", "repeated_suit"),
        ("K7 R7 B7 *", "add 1 Y7", "full_set"),
        ("K7 * K9", "add 2 K10", "no_such_meld"),
        ("K7 * K9", "add 0 K10", "no_such_meld"),
    ],
)
def test_what_cannot_be_added(meld, move, code):
    assert refused(play(f"{move.split()[-1]} Y8", move, me=OPEN, table=[meld])) == code


def test_which_meld_every_place_for_a_tile_can_be_named():
    table = ["K7 K8 K9", "R10 B10 *", "K11 K12 K13"]
    moves = ["add 1 K10", "add 2 K10", "swap 2 K10", "add 3 K10"]
    results = {tuple(melds(play("K10 Y7", move, me=OPEN, table=table))) for move in moves}
    assert len(results) == len(moves)


@pytest.mark.parametrize(
    ("meld", "tile", "after"),
    [
        ("K7 * K9", "K8", "K7 K8 K9"),
        ("R5 * R7 * R9", "R8", "R5 * R7 R8 R9"),
        ("K7 R7 *", "B7", "K7 R7 B7"),
        ("K7 R7 *", "Y7", "K7 R7 Y7"),
        ("Y2 Y3 *", "@", "Y2 Y3 @"),
    ],
)
@pytest.mark.parametrize("me", [OPEN, {"konkan": True}])
def test_stealing_a_joker(meld, tile, after, me):
    answer = play(f"{tile} R1", f"swap 1 {tile}", me=me, table=[meld])
    assert melds(answer) == [after]
    assert hand(answer) == ["*", "R1"]
    assert (seat(answer)["stolen"], seat(answer)["locks"]) == (1, 0)


@pytest.mark.parametrize(
    ("meld", "tile", "code"),
    [
        ("K7 R7 * B7", "Y7", "dead_joker"),
        ("K7 * K9", "R8", "wrong_swap"),
        ("K7 * K9", "*", "wrong_swap"),
        ("K7 K8 K9", "K8", "no_joker"),
    ],
)
def test_what_steals_no_joker(meld, tile, code):
    assert refused(play(f"{tile} R1", f"swap 1 {tile}", me=OPEN, table=[meld])) == code


def test_an_unopened_player_cannot_steal():
    assert refused(play("K8 R1", "swap 1 K8", table=["K7 * K9"])) == "not_open"


@pytest.mark.parametrize(("tiles", "move"), [("R1 R2 R3", "meld R1 R2 R3"), ("K10", "add 1 K10")])
def test_one_tile_is_always_left_to_throw(tiles, move):
    assert refused(play(tiles, move, me=OPEN, table=["K7 K8 K9"])) == "keep_one"
