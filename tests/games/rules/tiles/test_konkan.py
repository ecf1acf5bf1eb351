"""KonKan mode, locks, picks and ghosts."""

import pytest

from tests.games.rules.tiles.table import (
    GHOST,
    KONKAN,
    OPEN,
    OPENING,
    OPENING_TILES,
    TEN,
    play,
    seat,
)
from tests.support.referee import accepted, hand, melds, refused

RUN = ["K7 K8 K9"]


def test_adding_before_opening_is_a_lock_and_starts_konkan():
    answer = play("K10 R1", "add 1 K10", table=RUN)
    assert (seat(answer)["konkan"], seat(answer)["locks"]) == (True, 1)
    assert answer["position"]["melds"] == [
        {"seat": 1, "pieces": "K7 K8 K9 K10", "closed": ["high"]}
    ]


def test_a_lock_closes_its_end_to_everyone_and_leaves_the_other():
    table = [{"seat": 1, "pieces": "K7 K8 K9", "closed": ["high"]}]
    assert refused(play("K10 R1", "add 1 K10", me=OPEN, table=table)) == "closed_end"
    assert refused(play("* R1", "add 1 high *", me=OPEN, table=table)) == "closed_end"
    assert melds(play("* R1", "add 1 *", me=OPEN, table=table)) == ["* K7 K8 K9"]


def test_a_lock_on_a_group_is_the_fourth_colour():
    assert melds(play("* R1", "add 1 *", me=KONKAN, table=["R7 K7 B7"])) == ["R7 K7 B7 *"]


def test_a_second_lock_eliminates_and_the_tile_stays():
    moves = ["add 1 K10", "add 1 K6"]
    answer = play("K10 K6 R1", *moves, table=RUN)
    assert seat(answer)["eliminated"]
    assert (hand(answer), melds(answer)) == (["K6", "R1"], ["K7 K8 K9 K10"])
    assert refused(play("K10 K6 R1", *moves, "add 1 K6", table=RUN)) == "eliminated"
    assert accepted(play("K10 K6 R1", *moves, "discard R1", table=RUN))["turn"] == 1


def test_a_second_lock_that_does_not_fit_is_only_refused():
    assert refused(play("R5 R1", "add 1 R5", me=KONKAN | {"locks": 1}, table=RUN)) == "no_fit"


def test_in_konkan_there_is_no_opening():
    assert refused(play(f"{OPENING_TILES} R1", f"meld {OPENING}", me=KONKAN)) == "in_konkan"


def finish(laid, me=KONKAN, **more):
    return play(f"{laid} Y7".replace("/", ""), f"finish {laid} discard Y7", me=me, **more)


@pytest.mark.parametrize(
    ("laid", "locks"),
    [
        (f"{TEN} / K2 K3 K4 K5", 0),
        (f"K9 B9 Y9 / {TEN}", 1),
        ("R5 R6 * R8 R9 R10 * R12 R13 R1 / K9 B9 Y9 R9", 0),
        ("Y2 Y3 @ Y5 Y6 Y7 Y8 Y9 Y10 Y11 / K9 B9 R9", 1),
    ],
)
def test_a_konkan_finish(laid, locks):
    assert finish(laid, KONKAN | {"locks": locks})["points"] == [0, 200, 0, 200]


@pytest.mark.parametrize(
    "laid", [f"{TEN} R11 / K9 B9 Y9", "R1 R2 R3 R4 R5 / R6 R7 R8 R9 R10 / K2 K3 K4 K5", TEN]
)
def test_nothing_else_wins_in_konkan(laid):
    assert refused(finish(laid)) == "not_a_konkan"


def test_a_ten_run_is_one_meld_only_in_konkan():
    assert refused(finish(f"{TEN} / K2 K3 K4 K5", me={})) == "too_long"


class TestSulaymaniyah:
    def lock(self, count, *moves):
        table = ["K7 K8 K9", "B7 B8 B9", "R11 K11 B11"]
        locks = ["add 1 K10", "add 1 K6", "add 2 B10", "add 2 B6", "add 3 Y11"][:count]
        tiles = f"{TEN} K10 K6 B10 B6 Y11"
        return play(tiles, *locks, *moves, table=table, rules="sulaymaniyah")

    def test_the_fifth_lock_eliminates(self):
        assert not seat(self.lock(4))["eliminated"]
        assert seat(self.lock(5))["eliminated"]

    def test_konkan_ten_collects_the_normal_column_and_400(self):
        answer = self.lock(4, f"finish {TEN} discard Y11")
        assert (answer["points"], answer["totals"]) == ([0, 100, 0, 100], [600, 0])


class TestPicks:
    def pick(self, me, *moves, thrower=KONKAN, tiles="R1 R2"):
        seats = [me, {}, {}, thrower]
        return play(tiles, "take", *moves, phase="draw", discards="K10", seats=seats, table=RUN)

    def test_the_first_is_free(self):
        me = seat(self.pick(OPEN, "discard R1"))
        assert (me["picks"], me["eliminated"]) == (1, False)

    def test_the_second_eliminates_at_the_throw(self):
        assert not seat(self.pick(OPEN | {"picks": 1}))["eliminated"]
        assert seat(self.pick(OPEN | {"picks": 1}, "discard R1"))["eliminated"]

    def test_unless_the_player_finishes(self):
        answer = self.pick(OPEN | {"picks": 1}, "add 1 K10", "discard R1", tiles="R1")
        assert answer["points"] == [0, 100, 0, 100]

    def test_a_take_that_is_put_back_is_no_pick(self):
        me = seat(self.pick(OPEN | {"picks": 1}, "undo", "draw", "discard R1"))
        assert (me["picks"], me["eliminated"]) == (1, False)

    def test_players_in_konkan_are_exempt(self):
        assert not seat(self.pick(KONKAN | {"picks": 1}, "discard R1"))["eliminated"]

    @pytest.mark.parametrize("thrower", [OPEN, KONKAN | GHOST])
    def test_other_throws_are_no_picks(self, thrower):
        assert seat(self.pick(OPEN, "discard R1", thrower=thrower))["picks"] == 0

    def test_unopened_the_first_still_starts_konkan(self):
        assert seat(self.pick({}, "discard R1"))["konkan"]


class TestGhosts:
    def test_a_ghost_draws_one_tile_and_throws_it(self):
        before = play("R1 R2", stock="B1", seats=[{}, GHOST, {}, {}])
        after = play("R1 R2", "discard R1", stock="B1", seats=[{}, GHOST, {}, {}])
        assert (accepted(after)["discards"], after["position"]["turn"]) == ("R1 B1", 2)
        assert hand(after, 1) == hand(before, 1)

    def test_the_eliminating_throw_cannot_be_taken(self):
        answer = play("R1 R2 R3 K1", "meld R1 R2 R3", "discard K1", "take")
        assert refused(answer) == "sealed_throw"

    def test_a_later_ghosts_throw_can(self):
        moves = ["meld R1 R2 R3", "discard K1", "take"]
        answer = play("R1 R2 R3 K1", *moves, stock="B1", seats=[{}, GHOST, KONKAN, {}])
        assert accepted(answer)["discards"] == "K1"

    def test_the_last_player_to_be_eliminated_still_throws(self):
        seats = [KONKAN | {"locks": 1}, GHOST, GHOST, GHOST]
        assert play("K10 R1", "add 1 K10", seats=seats, table=RUN)["next"] is None
        assert play("K10 R1", "add 1 K10", "discard R1", seats=seats, table=RUN)["next"] == "round"

    def test_the_round_is_cancelled_when_every_seat_is_out(self):
        answer = play("R1 R2 R3 K1", "meld R1 R2 R3", "discard K1", seats=[{}, GHOST, GHOST, GHOST])
        assert (answer["points"], answer["next"]) == ([0] * 4, "round")
