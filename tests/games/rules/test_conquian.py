import pytest

from games.engine.match import Match
from games.rules import find
from tests.support import referee
from tests.support.referee import accepted, hand, melds, refused

BASTOS = "3b 4b 5b 6b"


def position(held, up, table=(), seats=2, **more):
    """Seat 0 is offered `up`, by the seat before it unless `offered_by` says otherwise."""
    mine = [{"seat": 0, "pieces": meld} for meld in table]
    return {"hands": [held, *[None] * (seats - 1)], "discards": up, "melds": mine} | more


def play(held, up, *moves, options=None, **more):
    return referee.play("conquian", position(held, up, **more), *moves, options=options)


def offer(answer):
    after = accepted(answer)
    return after["turn"], after["discards"].split()[-1], after["offered_by"]


@pytest.mark.parametrize(("seats", "size"), [(2, 10), (3, 8), (4, 7)])
def test_the_deal_and_the_first_turned_card(seats, size):
    match = Match(find("conquian", seats))
    match.deal(b"key")
    view = match.view(None)
    assert (view["counts"], view["goal"]) == ([size] * seats, size + 1)
    assert view["turn"] == view["offered_by"] == (view["dealer"] + 1) % seats
    assert (len(view["discards"].split()), view["stock_left"]) == (1, 39 - seats * size)


@pytest.mark.parametrize(
    ("table", "held", "up", "after"),
    [
        ([BASTOS], "6o 1e", "6c", "3b 4b 5b / 6b 6o 6c"),
        (["11o 11c 11e 11b"], "7o 1e", "10o", "7o 10o 11o / 11c 11e 11b"),
        ([], "1o 2o 5c 5e 5b 1e", "3o", "1o 2o 3o / 5c 5e 5b"),
    ],
)
def test_taking_and_rearranging(table, held, up, after):
    answer = play(held, up, f"table {after}", "discard 1e", table=table)
    assert (melds(answer), hand(answer)) == (after.split(" / "), [])
    assert offer(answer) == (1, "1e", 0)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("table 4b 4o 4c / 3b 5b 6b", "gap"),
        ("table 4b 4o 4c", "stays_down"),
        (f"table {BASTOS} / 11e 12e 1e", "bridge"),
        (f"table {BASTOS} / 1e 2e 3e", "taken_unused"),
        (f"table {BASTOS} / 4o 4c 4e", "not_yours"),
        (f"table {BASTOS} / 4o 4c 4c", "not_in_hand"),
        ("discard 4o", "decide_first"),
        ("force", "decide_first"),
    ],
)
def test_what_a_table_cannot_be(move, code):
    laid = [{"seat": 0, "pieces": BASTOS}, {"seat": 1, "pieces": "4e 5e 6e"}]
    assert refused(play("4o 1e 2e 3e 11e 12e", "4c", move, melds=laid)) == code


@pytest.mark.parametrize(("held", "up", "partners"), [("6o 1e", "6c", ["6o"]), ("4o 1e", "4c", [])])
def test_the_hint_lights_the_cards_that_meld_with_the_face_up_card(held, up, partners):
    match = Match.from_position(find("conquian"), position(held, up, [BASTOS]))
    assert match.round.partners(0) == partners


def test_a_card_that_you_turned_goes_to_the_next_seat_and_dies_there():
    assert offer(play("1e", "6c", "pass", offered_by=0, seats=3)) == (1, "6c", 0)
    assert offer(play("1e", "6c", "pass", "pass", offered_by=0, seats=3, stock="2o")) == (
        1,
        "2o",
        1,
    )


class TestForcing:
    def passed(self, *moves, up="7b", **more):
        return play("1e 7o 7c", up, "pass", *moves, table=[BASTOS], stock="2o", **more)

    @pytest.mark.parametrize(("seats", "offered_by", "decider"), [(2, 0, 1), (4, 3, 3), (4, 0, 1)])
    def test_who_decides(self, seats, offered_by, decider):
        assert accepted(self.passed(seats=seats, offered_by=offered_by))["turn"] == decider

    def test_allowing_lets_the_pass_stand(self):
        assert offer(self.passed("allow")) == (0, "2o", 0)
        assert offer(self.passed("allow", offered_by=0)) == (1, "7b", 0)

    def test_the_forced_player_cannot_pass(self):
        assert refused(self.passed("force", "pass")) == "forced"

    def test_but_may_rearrange(self):
        answer = self.passed("force", f"table {BASTOS} / 7b 7o 7c", "discard 1e")
        assert offer(answer) == (1, "1e", 0)

    @pytest.mark.parametrize("moves", [["discard 1e"], ["timeout", "timeout"]])
    def test_or_just_discards(self, moves):
        answer = self.passed("force", *moves)
        assert (melds(answer), offer(answer)) == ([f"{BASTOS} 7b"], (1, "1e", 0))

    def test_not_a_card_that_needs_the_hand_or_rearranging(self):
        assert offer(self.passed(up="7e")) == (0, "2o", 0)

    def test_not_in_the_mexican_game(self):
        assert offer(self.passed(options={"forcing": False})) == (0, "2o", 0)

    def test_a_timeout_allows(self):
        assert offer(self.passed("timeout")) == (0, "2o", 0)


NINE = ["1o 2o 3o", "1c 2c 3c", "1e 2e 3e"]


def test_ten_melded_and_an_empty_hand_is_no_win():
    answer = play("12b", "4o", "table 1o 2o 3o 4o / 1c 2c 3c / 1e 2e 3e", "discard 12b", table=NINE)
    assert (hand(answer), answer["next"], offer(answer)) == ([], None, (1, "12b", 0))


@pytest.mark.parametrize(("wins", "before", "winners"), [(1, 0, [0]), (2, 0, None), (2, 1, [0])])
def test_the_target_wins_with_no_discard(wins, before, winners):
    move = "table 1o 2o 3o 4o 5o / 1c 2c 3c / 1e 2e 3e"
    answer = play("5o", "4o", move, table=NINE, options={"wins": wins}, totals=[before, 0])
    assert (answer["totals"], answer["winners"]) == ([before + 1, 0], winners)


@pytest.mark.parametrize(
    ("seats", "reshuffles", "drawn"), [(2, 0, True), (3, 0, False), (3, 1, True), (4, 0, True)]
)
def test_the_last_card_is_offered_and_then_the_stock_is_empty(seats, reshuffles, drawn):
    given = {"seats": seats, "reshuffles": reshuffles, "stock_left": 1, "stock": "2o"}
    assert offer(play("1e", "6c", "pass", "pass", **given)) == (1, "2o", 0)
    answer = play("1e", "6c", "pass", "pass", "pass", **given)
    assert (answer["next"], answer["totals"]) == (("round", [0] * seats) if drawn else (None, None))
    assert drawn or len(answer["position"]["discards"].split()) == 1


def test_the_deal_rotates_after_a_drawn_round_too():
    rules = find("conquian")
    match = Match.from_position(rules, position("1e", "6c", stock_left=0, dealer=1))
    match.play(rules.grammar.parse("timeout"))
    match.deal(b"key")
    assert match.view(0)["dealer"] == 0
