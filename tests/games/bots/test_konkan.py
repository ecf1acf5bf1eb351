"""The bots at card Konkan and Hand. Seat 0 is to act, and the table melds are seat 1's."""

import pytest

from games.bots import BEGINNER, EXPERT, decide, konkan
from games.engine.match import Match
from games.rules import find
from tests.games.bots.test_tiles import plays_a_match, verbs, whole_turn

OPEN = {"opened": 51}
OPENING = "10S JS QS 7H 7D 7C"
JUNK = "2C 5D 9C KH 4S AD 3H 9D QC"
TABLE = ["3D 4D 5D 6D"]
CROWDED = [*TABLE, "4H 5H 6H", "4C 5C 6C", "5S 6S 7S"]


def position(hand, me=None, rival=None, table=(), rules="konkan", options=None, **given):
    """`rival` is the hand of an opponent who is open."""
    given = {
        "hands": [hand, rival],
        "phase": "draw" if "discards" in given else "play",
        "stock": "KC",
        "seats": [me or {}, OPEN if rival else {}],
        "melds": [{"seat": 1, "pieces": meld} for meld in table],
    } | given
    return Match.from_position(find(rules, 2, options), given)


def turn(*args, level=EXPERT, **given):
    return whole_turn(position(*args, **given), level)


def options(match, past=()):
    return {each.move: each for each in konkan.options(match.rules, match.view(0), list(past))}


def test_it_keeps_the_pair_whose_outs_are_not_gone():
    def throw(gone):
        return turn("4C 4H 9C 9H", OPEN, discards=gone, phase="play")[-1][-2]

    assert throw("4S 4S 4D 4D") == "4"
    assert throw("9S 9S 9D 9D") == "9"


def test_it_does_not_throw_next_to_a_card_that_the_next_seat_took():
    match = position("2C 8H 8S KD", OPEN, "9H 10H 4C 4S QD", TABLE)
    past = [(1, "take", "9H"), (1, "take", "10H")]
    assert options(match, past)["discard 8H"].worth < options(match)["discard 8H"].worth


def test_a_card_that_the_next_seat_threw_is_safer():
    match = position("6C 8S", OPEN, "9H 10H 4C 4S QD")
    past = [(1, "discard 6C", "")]
    assert options(match, past)["discard 6C"].worth > options(match)["discard 6C"].worth


def test_it_holds_its_melds_until_an_opponent_is_about_to_go_out():
    hand = "10S JS QS 2C AH 9C 9D"
    assert verbs(turn(hand, OPEN, "KH KD 2S 10H 8H 8C JD", CROWDED)) == ["discard"]
    assert verbs(turn(hand, OPEN, "KH", CROWDED)) == ["meld", "discard"]


def test_it_opens_before_it_is_caught():
    best, *_ = options(position(f"{OPENING} {JUNK}", None, "KD", CROWDED)).values()
    assert best.reason.sentence == "An opponent is close to going out."


def test_it_sheds_cost_when_an_opponent_is_about_to_go_out():
    assert turn("KS KH 2C 2H", OPEN, "9C", ["3D 4D 5D 6D", "7S 8S 9S"])[-1].startswith("discard K")


def test_it_keeps_a_card_that_fits_rather_than_be_left_with_two_dead_ones():
    assert turn("9C 10C 7D KH", OPEN, "KD 2S 5S 8H 8C", TABLE, rules="hand") == ["discard KH"]


def test_it_holds_back_for_a_hand():
    hand = f"{OPENING} 2C 3C 4C 5C 2H 3H 4H KD 8C"
    found = options(position(hand, rules="hand"))
    assert next(iter(found)).startswith("discard")
    assert "hold_bonus" in [each.reason.code for each in found.values()]


def test_a_hand_needs_no_minimum_but_a_konkan_does():
    low = "2S 3S 4S 2D 3D 4D 2C 3C 4C 5C 2H 3H 4H 5H KD"
    assert verbs(turn(low, rules="hand")) == ["finish"]
    assert verbs(turn(low)) == ["discard"]


def test_it_opens_adds_and_goes_out_in_one_turn():
    match = position(f"{OPENING} 2C 3C 4C 2H 3H 4H 7D 8D KH", None, "KD 2S", TABLE)
    assert verbs(whole_turn(match)) == ["meld", "add", "add", "discard"]
    assert match.sheet[0]["ending"] == "konkan"


@pytest.mark.parametrize(("swaps", "first"), [(True, "swap"), (False, "discard")])
def test_it_steals_a_joker_where_that_is_allowed(swaps, first):
    moves = turn("5S 9C KH 2D", OPEN, table=["4S * 6S 7S"], options={"joker_swap": swaps})
    assert verbs(moves)[0] == first


@pytest.mark.parametrize(("must_meld", "first"), [(True, "draw"), (False, "take")])
def test_it_takes_a_card_just_to_add_it_only_where_that_is_allowed(must_meld, first):
    house = {"discard_must_meld": must_meld}
    assert turn("KH", OPEN, table=TABLE, options=house, discards="7D")[0] == first


@pytest.mark.parametrize("level", [BEGINNER, EXPERT])
def test_it_puts_back_a_take_that_it_cannot_lay(level):
    assert turn("9C KH 2D", OPEN, progress={"taken": "KH"}, level=level)[:2] == ["undo", "draw"]


@pytest.mark.parametrize("level", [BEGINNER, EXPERT])
def test_the_dealer_only_discards(level):
    moves = turn(f"{OPENING} {JUNK}", progress={"only_discard": True}, level=level)
    assert verbs(moves) == ["discard"]


def test_options_are_every_discard_and_the_best_lay():
    hand = f"{OPENING} {JUNK}"
    found = options(position(hand))
    assert sorted(verbs(found)) == ["discard"] * 15 + ["meld"]
    assert {f"discard {card}" for card in hand.split()} < set(found)
    assert all(each.reason.sentence.format(**each.details).endswith(".") for each in found.values())
    assert set(options(position("9C KH", OPEN, discards="2D"))) == {"draw", "take"}


def test_nearness_counts_the_table_once_open_and_works_out_of_turn():
    match = position("9C 10C 7D 2H", OPEN, "KD", TABLE, turn=1, phase="draw")
    assert konkan.nearness(match.rules, match.view(0)) == (1, {"8C", "JC"})
    assert konkan.nearness(match.rules, match.view(1)) == (1, {"2D", "7D"})


def test_the_beginner_errs_but_never_breaks_a_meld():
    loose = JUNK.split()[:5]
    thrown = set()
    for gone in ("2S", "3S", "5S", "6S", "8S", "8H", "6H", "5H", "2H", "KD", "JD", "JH"):
        match = position(f"7H 7D 7C {' '.join(loose)}", discards=gone, phase="play")
        thrown.add(decide(match.rules, match.view(0), BEGINNER).split()[1])
    assert len(thrown) > 1
    assert thrown <= set(loose)


def test_the_expert_and_the_beginner_play_a_match_out():
    plays_a_match(find("hand-saudi", 3))
