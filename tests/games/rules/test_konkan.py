"""Card Konkan and Hand."""

import pytest

from games.engine.match import Match
from games.engine.refusal import BadInput, Refusal
from games.rules import find
from tests.support import referee
from tests.support.referee import accepted, hand, melds, refused

OPEN = {"opened": 51}
FIFTY_ONE = "10S JS QS / 7H 7D 7C"
WHOLE = "10S JS QS / 7H 7D 7C / 2C 3C 4C 5C / 2H 3H 4H 5H"
LOW_WHOLE = "2S 3S 4S / 2D 3D 4D / 2C 3C 4C 5C / 2H 3H 4H 5H"


def cards(laid):
    return laid.replace(" /", "").replace("set ", "")


def play(held, *moves, me=None, others=({},), table=(), rules="konkan", options=None, **position):
    """Seat 0 holds `held`, and has drawn unless there are `discards` to take."""
    position = {
        "hands": [cards(held), *[None] * len(others)],
        "phase": "draw" if "discards" in position else "play",
        "seats": [me or {}, *others],
        "melds": [{"seat": 1, "pieces": meld} for meld in table],
    } | position
    return referee.play(rules, position, *moves, options=options)


def opened(answer):
    return accepted(answer)["seats"][0]["opened"]


def dealt(rules="konkan", seats=2):
    match = Match(find(rules, seats))
    match.deal(b"key")
    return match


def following(move, rules="konkan", options=None, **position):
    game = find(rules, len(position["hands"]), options)
    match = Match.from_position(game, {"phase": "play"} | position)
    match.play(game.grammar.parse(move))
    match.deal(b"key")
    return match.position()


@pytest.mark.parametrize("rules", ["konkan", "hand"])
def test_the_dealer_has_fifteen_and_starts_by_only_discarding(rules):
    match = dealt(rules, 3)
    view = match.view(match.position()["dealer"])
    assert (sorted(view["counts"]), view["stock_left"], view["can"]) == (
        [14, 14, 15],
        63,
        ["discard"],
    )
    with pytest.raises(Refusal, match="only discarding"):
        match.play(match.rules.grammar.parse("meld 2S 3S 4S"))


@pytest.mark.parametrize(
    ("rules", "laid", "value"),
    [
        ("konkan", "AS 2S 3S", 16),
        ("hand", "AS 2S 3S", 6),
        ("hand", "QS KS AS", 31),
        ("hand", "AS AH AD", 33),
        ("konkan", "7S * *", 24),
        ("konkan", "* 7S *", 21),
        ("konkan", "* * 7S", 18),
        ("konkan", "set 9S * *", 27),
        ("konkan", "2S 3S 4S 5S 6S 7S 8S", 35),
    ],
)
def test_what_a_meld_is_worth(rules, laid, value):
    answer = play(f"{FIFTY_ONE} {laid} 9C", f"meld {FIFTY_ONE} / {laid}", rules=rules)
    assert (opened(answer), melds(answer)[2]) == (51 + value, laid)


@pytest.mark.parametrize(
    ("rules", "laid", "code"),
    [
        ("konkan", "KS AS 2S", "bridge"),
        ("konkan", "7S 7S 7H", "repeated_suit"),
        ("konkan", "set 7S 8S *", "not_a_meld"),
        ("konkan", "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS", "repeated_rank"),
        ("hand", "7S * *", "too_many_jokers"),
    ],
)
def test_what_is_no_meld(rules, laid, code):
    assert refused(play(f"{laid} 9C", f"meld {laid}", me=OPEN, rules=rules)) == code


class TestOpening:
    def test_it_needs_51_in_one_move_and_the_bar_never_rises(self):
        assert opened(play(f"{FIFTY_ONE} 2C", f"meld {FIFTY_ONE}", others=[{"opened": 99}])) == 51
        fifty = "10S JS QS / 2H 3H 4H 5H 6H"
        assert refused(play(f"{fifty} 2C", f"meld {fifty}")) == "short_opening"

    def test_its_score_is_the_melds_before_the_first_add(self):
        moves = [f"meld {FIFTY_ONE}", "meld 2C 3C 4C", "add 1 KS", "meld 2H 3H 4H"]
        assert opened(play(f"{FIFTY_ONE} 2C 3C 4C KS 2H 3H 4H 9D", *moves)) == 60

    @pytest.mark.parametrize("move", ["add 1 5S", "swap 1 3S"])
    def test_it_comes_before_any_add_or_swap(self, move):
        assert refused(play("5S 3S 9D", move, table=["2S * 4S"])) == "not_open"

    @pytest.mark.parametrize(("last", "code"), [(50, None), (51, "short_opening")])
    def test_in_hand_saudi_it_must_beat_the_last(self, last, code):
        answer = play(
            f"{FIFTY_ONE} 2C 9D", f"meld {FIFTY_ONE}", others=[{"opened": last}], rules="hand-saudi"
        )
        assert (answer["refusal"] or {}).get("code") == code


class TestTaking:
    def take(self, *moves, me=OPEN, held="6S 7S 2H 3H 4H 9D", **more):
        return play(
            held, "take", *moves, me=me, discards="5S", table=["2S 3S 4S", "4S * 6S"], **more
        )

    def test_it_is_laid_in_a_new_meld(self):
        assert accepted(self.take("meld 5S 6S 7S", "discard 9D"))["turn"] == 1

    @pytest.mark.parametrize(
        "moves",
        [
            ["discard 9D"],
            ["add 1 5S"],
            ["swap 2 5S"],
            ["meld 2H 3H 4H", "discard 9D"],
        ],
    )
    def test_until_then_the_turn_cannot_end(self, moves):
        assert refused(self.take(*moves)) == "taken_unused"

    def test_adding_its_twin_does_not_lay_it(self):
        answer = self.take("add 1 5S", "discard 9D", held="5S 9D")
        assert (answer["played"], refused(answer)) == (2, "taken_unused")

    def test_it_is_not_the_last_discard_either(self):
        assert refused(self.take("finish 2H 3H 4H discard 5S", held="2H 3H 4H")) == "taken_unused"

    def test_unopened_it_must_be_in_the_opening(self):
        assert (
            refused(self.take(f"meld {FIFTY_ONE}", me={}, held=f"{FIFTY_ONE} 9D")) == "taken_unused"
        )

    def test_it_can_be_put_back_but_not_taken_again(self):
        assert accepted(self.take("undo", "draw", "discard 9D"))["discards"] == "5S 9D"
        assert refused(self.take("undo", "take")) == "take_undone"

    def test_a_timeout_puts_it_back(self):
        assert accepted(self.take("timeout", stock="KC"))["discards"] == "5S KC"

    @pytest.mark.parametrize("move", ["discard 9D", "add 1 5S"])
    def test_a_house_rule_makes_it_free(self, move):
        assert self.take(move, options={"discard_must_meld": False})["played"] == 2


@pytest.mark.parametrize(
    ("rules", "meld", "card", "after"),
    [
        ("konkan", "7S 7H *", "7C", "7S 7H 7C"),
        ("konkan", "7S 7H 7D *", "7C", "7S 7H 7D 7C"),
        ("konkan", "set 7S * *", "7C", "7S 7C *"),
        ("konkan", "7S * *", "9S", "7S * 9S"),
        ("hand", "7S 7H 7D *", "7C", "7S 7H 7D 7C"),
        ("hand", "7S * 9S", "8S", "7S 8S 9S"),
        ("hand", "7S 7H *", "7C", None),
        ("hand", "7S 7H * *", "7C", None),
    ],
)
def test_swapping_a_joker(rules, meld, card, after):
    answer = play(f"{card} 2D", f"swap 1 {card}", me=OPEN, table=[meld], rules=rules)
    if after:
        assert (melds(answer), hand(answer)) == ([after], ["*", "2D"])
    else:
        assert refused(answer) == "dead_joker"


def test_a_house_rule_forbids_swaps():
    answer = play("8S 2D", "swap 1 8S", me=OPEN, table=["7S * 9S"], options={"joker_swap": False})
    assert refused(answer) == "no_swaps"


def test_one_card_is_kept_back():
    assert refused(play("2S 3S 4S", "meld 2S 3S 4S", me=OPEN)) == "keep_one"


class TestScoring:
    def out(self, *moves, held="2D", me=OPEN, **more):
        hands = [cards(held), "AS QH *", "9C", "8C"]
        return play("", *moves, me=me, others=[OPEN, {}, OPEN], hands=hands, **more)

    @pytest.mark.parametrize(
        ("rules", "points"), [("konkan", [0, 46, 100, 8]), ("hand", [-30, 36, 100, 8])]
    )
    def test_going_out(self, rules, points):
        answer = self.out("discard 2D", rules=rules)
        assert answer["points"] == answer["totals"] == points

    @pytest.mark.parametrize(
        "moves", [[f"finish {WHOLE} discard 2D"], [f"meld {WHOLE}", "discard 2D"]]
    )
    @pytest.mark.parametrize(
        ("rules", "options", "points"),
        [
            ("konkan", {}, [-10, 46, 100, 8]),
            ("konkan", {"konkan_bonus": False}, [0, 46, 100, 8]),
            ("hand", {}, [-60, 72, 200, 16]),
            ("hand-partners", {}, [-60, 72, 0, 16]),
        ],
    )
    def test_going_out_in_one_turn(self, moves, rules, options, points):
        answer = self.out(*moves, held=f"{WHOLE} 2D", me={}, rules=rules, options=options)
        assert answer["points"] == points

    @pytest.mark.parametrize(
        ("rules", "first"), [("konkan", None), ("hand", -60), ("hand-saudi", -60)]
    )
    def test_a_konkan_needs_51_and_a_hand_does_not(self, rules, first):
        answer = self.out(
            f"finish {LOW_WHOLE} discard KD", held=f"{LOW_WHOLE} KD", me={}, rules=rules
        )
        assert (answer["points"] or [None])[0] == first

    @pytest.mark.parametrize(
        ("moves", "konkan", "in_hand"),
        [
            (["add 2 KS"], -10, -60),
            (["add 1 KS"], -10, -30),
            (["swap 1 JS", "add 2 high *"], -10, -30),
        ],
    )
    def test_a_hand_uses_no_one_elses_melds(self, moves, konkan, in_hand):
        held = f"{FIFTY_ONE} {moves[0].split()[-1]} 2D"
        for rules, scores in (("konkan", konkan), ("hand", in_hand)):
            all_moves = [f"meld {FIFTY_ONE}", *moves, "discard 2D"]
            answer = self.out(*all_moves, held=held, me={}, table=["10S * QS"], rules=rules)
            assert answer["points"][0] == scores

    def test_a_hand_laid_under_the_bar_can_only_be_ended(self):
        given = {"held": f"{LOW_WHOLE} KD", "me": {}, "rules": "hand", "table": ["JD QD *"]}
        assert self.out(f"meld {LOW_WHOLE}", "discard KD", **given)["points"][0] == -60
        assert refused(self.out(f"meld {LOW_WHOLE}", "swap 1 KD", **given)) == "discard_now"

    def test_partners_add_their_scores_and_are_out_at_202(self):
        def end(before):
            answer = self.out("discard 2D", options={"partners": True}, totals=[150, before])
            return answer["points"], answer["totals"], answer["winners"]

        assert end(147) == ([0, 46, 0, 8], [150, 201], None)
        assert end(148) == ([0, 46, 0, 8], [150, 202], [0])

    def test_the_last_one_under_101_wins(self):
        assert self.out("discard 2D", totals=[99, 55, 1, 92])["next"] == "round"
        assert self.out("discard 2D", totals=[99, 55, 1, 93])["winners"] == [0]

    @pytest.mark.parametrize(
        ("rules", "options", "last"),
        [("konkan", {"rounds": 3}, 3), ("hand", {}, 5), ("hand", {"rounds": 7}, 7)],
    )
    def test_fixed_rounds_have_no_knock_out_and_ties_share_the_win(self, rules, options, last):
        given = {"rules": rules, "options": options, "totals": [500, 400, 400, 192]}
        given["totals"][2] = 100
        assert self.out("discard 2D", round=last - 1, **given)["next"] == "round"
        assert self.out("discard 2D", round=last, **given)["winners"] == [2, 3]


def test_the_deal_moves_to_the_next_live_seat_and_the_knocked_out_sit_out():
    given = {"hands": ["2D", None, "9C"], "seats": [OPEN, {}, OPEN], "totals": [0, 1, 0]}
    position = following("discard 2D", **given)
    assert (position["dealer"], position["hands"][1]) == (2, "")
    assert (
        accepted(
            play(
                "", "discard 2D", **given | {"hands": ["2D 3D", None, None], "totals": [0, 101, 0]}
            )
        )["turn"]
        == 2
    )


def test_in_hand_whoever_scored_most_deals():
    given = {"hands": ["2D", "3C", "KC", "4C"], "seats": [OPEN] * 4, "totals": [0, 0, 0, 90]}
    assert following("discard 2D", "hand", **given)["dealer"] == 2


@pytest.mark.parametrize(("rules", "most"), [("konkan", 3), ("hand", 2)])
def test_one_reshuffle_too_many_voids_the_round(rules, most):
    given = {"discards": "5S", "stock_left": 0, "rules": rules}
    assert play("2D", "draw", reshuffles=most - 1, **given)["next"] is None
    assert play("2D", "draw", reshuffles=most, **given)["points"] == [0, 0]


@pytest.mark.parametrize(
    ("rules", "seats", "options", "named"),
    [
        ("konkan", 3, {"partners": True}, "`partners`"),
        ("hand-partners", 3, {}, "`seats`"),
        ("konkan", 5, {}, "`seats`"),
        ("konkan", 2, {"rounds": 4}, "rounds"),
        ("hand", 2, {"konkan_bonus": True}, "konkan_bonus"),
        ("chinchon", 2, {"deck": 52}, "deck"),
        ("erbil", 4, {"forcing": True}, "forcing"),
    ],
)
def test_an_impossible_setting_is_refused_by_name(rules, seats, options, named):
    with pytest.raises(BadInput, match=named):
        find(rules, seats, options)
