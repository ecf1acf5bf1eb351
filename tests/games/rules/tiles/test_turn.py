import pytest

from tests.games.rules.tiles.table import GHOST, KONKAN, OPEN, OPENING, OPENING_TILES, play, seat
from tests.support.referee import accepted, hand, melds, refused


def test_a_turn_is_a_draw_and_a_throw():
    after = accepted(play("R1 R2", "draw", "discard R1", phase="draw", stock="B1"))
    assert (after["hands"][0], after["discards"], after["turn"]) == ("R2 B1", "R1", 1)


def test_the_tile_just_taken_may_be_thrown():
    answer = play("R1 R2", "take", "discard B3", me=OPEN, phase="draw", discards="K1 B3")
    assert accepted(answer)["discards"] == "K1 B3"


@pytest.mark.parametrize(
    ("phase", "move", "code"),
    [
        ("draw", "discard R1", "draw_first"),
        ("draw", "take", "nothing_to_take"),
        ("draw", "choose none", "no_choice"),
        ("play", "draw", "already_drawn"),
        ("play", "discard K1", "not_in_hand"),
        ("play", "meld R1 R1 K1", "not_in_hand"),
        ("play", "undo", "nothing_to_undo"),
    ],
)
def test_moves_out_of_place(phase, move, code):
    assert refused(play("R1 R2", move, phase=phase)) == code


def test_an_empty_pile_is_rebuilt_from_the_discards_but_the_top():
    after = accepted(play("R1", "draw", phase="draw", discards="B3", stock_left=0, reshuffles=2))
    assert (after["discards"], after["reshuffles"]) == ("B3", 3)
    assert len(after["stock"].split()) == 105 - 42 - 3


def test_a_fourth_reshuffle_cancels_the_round():
    answer = play("R1", "draw", phase="draw", stock_left=0, reshuffles=3, totals=[5, 7], round=7)
    assert (answer["points"], answer["totals"], answer["next"]) == ([0] * 4, [5, 7], "round")


def test_a_round_is_void_at_400_turns():
    assert play("R1 R2", "discard R1", turns=398)["next"] is None
    assert play("R1 R2", "discard R1", turns=399)["next"] == "round"


def test_ten_void_rounds_in_a_row_end_the_match():
    answer = play("R1 R2", "discard R1", turns=399, voids=9, totals=[5, 7])
    assert (answer["next"], answer["winners"]) == ("over", [1])


class TestOpening:
    def test_the_example(self):
        answer = play(f"{OPENING_TILES} R1", f"meld {OPENING}")
        assert seat(answer)["opened"] == 81
        assert melds(answer) == OPENING.split(" / ")

    @pytest.mark.parametrize(
        ("others", "options", "bar"),
        [
            ((None, None, None), {}, 81),
            ((90, None, None), {}, 81),
            ((None, 81, None), {}, 61),
            ((90, 81, None), {}, 61),
            ((90, 81, 61), {}, 91),
            ((90, None, None), {"bar_rises_early": True}, 91),
            ((90, 81, None), {"bar_rises_early": True}, 61),
            ((90, 81, 61), {"bar_rises_early": True}, 91),
        ],
    )
    def test_the_bar(self, others, options, bar):
        seats = [{}, *({"opened": score} for score in others)]
        reaching = {
            60: "R10 K10 B10 / R11 K11 B11",
            61: "R10 K10 B10 Y10 / R7 K7 B7",
            80: "R10 K10 B10 Y10 / R11 K11 B11 Y11",
            81: OPENING,
            90: "R10 K10 B10 / R11 K11 B11 / R12 K12 B12",
            91: "R10 K10 B10 Y10 / R11 K11 B11 / R7 K7 B7",
        }
        for value, opened in ((bar - 1, None), (bar, bar)):
            laid = reaching[value]
            answer = play(
                f"{laid} R1".replace("/", ""), f"meld {laid}", seats=seats, options=options
            )
            assert seat(answer)["opened"] == opened

    def test_an_opening_counts_after_its_player_is_eliminated(self):
        seats = [{}, {"opened": 81} | GHOST, {}, {"opened": 61}]
        assert seat(play(f"{OPENING_TILES} R1", f"meld {OPENING}", seats=seats))["opened"] is None

    def test_its_score_is_the_melds_before_the_first_add(self):
        tiles = f"{OPENING_TILES} R2 K2 B2 B13 R3 K3 B3 R1"
        moves = [f"meld {OPENING}", "meld R2 K2 B2", "add 2 B13", "meld R3 K3 B3"]
        assert seat(play(tiles, *moves))["opened"] == 87

    def test_it_may_be_laid_meld_by_meld(self):
        moves = [f"meld {meld}" for meld in OPENING.split(" / ")]
        assert melds(play(f"{OPENING_TILES} R1", *moves[:2])) == []
        assert seat(play(f"{OPENING_TILES} R1", *moves))["opened"] == 81

    def test_short_melds_can_be_taken_back(self):
        answer = play("R1 R2 R3 K1 K2", "meld R1 R2 R3", "undo", "discard R1")
        assert not seat(answer)["eliminated"]

    @pytest.mark.parametrize("move", ["add 1 K10", "swap 1 K8"])
    def test_no_add_or_steal_with_short_melds_down(self, move):
        answer = play("R1 R2 R3 K8 K10", "meld R1 R2 R3", move, table=["K7 * K9"])
        assert refused(answer) == "not_open"

    def test_throwing_with_short_melds_down_is_a_failed_opening(self):
        answer = play("R1 R2 R3 K1", "meld R1 R2 R3", "discard K1")
        assert seat(answer)["eliminated"]
        assert (hand(answer), answer["position"]["melds"]) == (["R1", "R2", "R3"], [])


class TestTakingUnopened:
    def take(self, *moves, top="K9", seats=None, **position):
        tiles = "R9 K9 Y9 B10 B11 B12 K7 K8 R1 R13 K13 B13"
        return play(tiles, "take", *moves, phase="draw", discards=top, seats=seats, **position)

    def test_to_open_with_it(self):
        me = seat(self.take(f"meld {OPENING}", "discard R1"))
        assert (me["opened"], me["konkan"]) == (81, False)

    def test_laying_nothing_starts_konkan(self):
        assert not seat(self.take())["konkan"]
        assert seat(self.take("discard R1"))["konkan"]

    def test_leaving_short_melds_is_a_failed_opening(self):
        me = seat(self.take("meld K7 K8 K9", "discard R1"))
        assert (me["eliminated"], me["konkan"]) == (True, False)

    def test_an_opening_without_it_is_refused(self):
        answer = self.take("meld R9 K9 Y9 / B10 B11 B12 / R13 K13 B13", top="Y1")
        assert refused(answer) == "taken_unused"

    def test_it_can_be_put_back_once(self):
        assert accepted(self.take("undo"))["discards"] == "K9"
        assert not seat(self.take("undo", "draw", "discard R1"))["konkan"]
        answer = self.take("undo", "take", "undo")
        assert (answer["played"], refused(answer)) == (3, "take_undone")

    def test_short_melds_can_still_go_back_after_that(self):
        after = accepted(self.take("undo", "take", "meld K7 K8 K9", "undo"))
        assert (after["melds"], after["phase"]) == ([], "play")

    @pytest.mark.parametrize(
        "moves", [["discard R1"], ["meld K7 K8 K9", "discard R1"], ["add 1 R1"]]
    )
    def test_a_ghosts_throw_serves_only_to_open(self, moves):
        answer = self.take(*moves, seats=[{}, {}, {}, GHOST], table=["R2 R3 R4"])
        assert refused(answer) == "ghost_take"

    def test_opening_with_a_ghosts_throw(self):
        answer = self.take(f"meld {OPENING}", "discard R1", seats=[{}, {}, {}, GHOST])
        assert seat(answer)["opened"] == 81

    def test_a_ghosts_throw_is_not_taken_twice(self):
        assert refused(self.take("undo", "take", seats=[{}, {}, {}, GHOST])) == "take_undone"


def test_after_sixty_moves_only_the_throw_is_left():
    fidgets = ["meld R1 R2 R3", "undo"] * 30
    assert refused(play("R1 R2 R3 K1", *fidgets, "meld R1 R2 R3")) == "too_many_moves"
    assert accepted(play("R1 R2 R3 K1", *fidgets, "discard K1"))["turn"] == 1


class TestTimeouts:
    def test_it_draws_and_then_throws_the_drawn_tile(self):
        after = accepted(play("R13 R2", "timeout", "timeout", phase="draw", stock="B2"))
        assert (after["hands"][0], after["discards"]) == ("R13 R2", "B2")

    def test_a_drawn_joker_is_kept(self):
        answer = play("R2 R9 @", "draw", "timeout", phase="draw", stock="*")
        assert accepted(answer)["discards"] == "R9"

    def test_with_no_drawn_tile_the_costliest_goes_in_a_fixed_order(self):
        orders = ["* K12 R13 R2", "R2 R13 * K12"]
        assert {accepted(play(tiles, "timeout"))["discards"] for tiles in orders} == {"R13"}

    def test_it_takes_back_short_melds_and_the_take(self):
        moves = ["take", "meld R1 R2 R3", "timeout"]
        seats = [{}, {}, {}, KONKAN]
        answer = play("R1 R2 K5", *moves, phase="draw", stock="B2", discards="R3", seats=seats)
        assert (hand(answer), answer["position"]["discards"]) == (["K5", "R1", "R2"], "R3 B2")
        assert [seat(answer)[key] for key in ("konkan", "eliminated", "picks")] == [False, False, 0]

    @pytest.mark.parametrize(("moves", "eliminated"), [([], False), (["add 1 K10"], True)])
    def test_it_eliminates_only_when_a_second_pick_is_on_the_table(self, moves, eliminated):
        seats = [OPEN | {"picks": 1}, {}, {}, KONKAN]
        position = {"phase": "draw", "discards": "K10", "table": ["K7 K8 K9"], "seats": seats}
        answer = play("R1 R2", "take", *moves, "timeout", **position)
        assert seat(answer)["eliminated"] is eliminated

    def test_it_makes_no_choice(self):
        before = accepted(play(None, phase="choose"))
        after = accepted(play(None, "timeout", phase="choose"))
        assert (after["phase"], after["hands"]) == ("play", before["hands"])
