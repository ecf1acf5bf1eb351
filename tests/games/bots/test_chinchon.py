import random

import pytest

from games.bots import BEGINNER, REGULAR, chinchon, decide
from games.engine.match import Match
from games.engine.pieces import without
from games.engine.solver import deadwood
from games.rules import find
from games.rules.chinchon.play import MOST_TO_CLOSE

RULES = find("chinchon")
TWO_MELDS = "1o 2o 3o 12o 12c 12e"


def view(hand, rival=None, **position):
    phase = "play" if len(hand.split()) > 7 else "draw"
    given = {"hands": [hand, rival], "phase": phase} | position
    return Match.from_position(RULES, given).view(0)


def options(hand, past=(), **position):
    found = chinchon.options(RULES, view(hand, **position), list(past))
    return {option.move: option for option in found}


def best(hand, past=(), **position):
    option = next(iter(options(hand, past, **position).values()))
    return option.move, option.reason.code


def took(card, then):
    return [(1, "take", card), (1, f"discard {then}", "")]


def test_it_lists_both_starts_and_every_throw_and_close():
    assert set(options(f"{TWO_MELDS} 7b", discards="6c")) == {"draw", "take"}
    assert set(options(f"{TWO_MELDS} 7b")) == {"draw"}
    hand = f"{TWO_MELDS} 7b 4c"
    assert set(options(hand)) == {"close 7b", *(f"discard {card}" for card in hand.split())}


@pytest.mark.parametrize(
    ("top", "choice"), [("6o", ("take", "take_melds")), ("11c", ("draw", "draw"))]
)
def test_it_takes_a_discard_that_melds(top, choice):
    assert best("5o 7o 1c 2e 12b 7e 4b", discards=top) == choice


def test_unlike_the_regular_it_takes_a_low_card_to_close():
    hand = f"{TWO_MELDS} 10b"
    assert best(hand, discards="1b") == ("take", "take_closes")
    assert decide(RULES, view(hand, discards="1b"), REGULAR) == "draw"


@pytest.mark.parametrize(("gone", "rank"), [("6e 6b", "6"), ("7e 7b", "7")])
def test_it_gives_up_the_pair_whose_outs_are_gone(gone, rank):
    move, reason = best("1e 2e 3e 6o 6c 7o 7c 1b", discards=f"5o 5c 10o 10c {gone}")
    assert (move[:-1], reason) == (f"discard {rank}", "dead_pair")


@pytest.mark.parametrize(("taken", "thrown"), [("12b", "11c"), ("11e", "12o")])
def test_it_does_not_feed_a_meld_that_it_saw_taken(taken, thrown):
    assert best("1e 2e 3e 4b 5b 1c 12o 11c", took(taken, "7e"), discards="7e")[0].endswith(thrown)


def test_a_rank_that_the_next_seat_threw_is_safer():
    def lead(past):
        found = options("1e 2e 3e 4b 5b 1c 6o 12c", past, discards="12b")
        return found["discard 12c"].worth - found["discard 6o"].worth

    assert lead([(1, "discard 12b", "")]) > lead([])


def test_it_closes_clean_when_it_can():
    assert best(f"{TWO_MELDS} 12b 1c") == ("close 1c", "close_clean")


def test_it_closes_with_a_chinchon_before_a_clean_hand():
    assert best("1o 2o 3o 4o 5o 6o 7o 12c") == ("close 12c", "chinchon")


def test_it_waits_for_a_chinchon_only_while_one_can_come():
    hand = "2o 3o 4o 5o 6o 7o 4c 12e"
    assert best(hand)[1] == "wait"
    assert best(hand, discards="1o 10o") == ("close 12e", "close")


def test_it_waits_for_minus_ten_only_while_a_rival_is_far_off():
    hand = "2o 3o 4o 5c 6c 7c 5e 12b"
    assert best(hand, discards="11b 12o 12c")[1] == "wait"
    late = [*took("1e", "11e"), *took("11b", "10e")]
    assert best(hand, late, discards="11b 12o 12c 11e 10e") == ("close 12b", "close")


def test_it_does_not_close_itself_over_the_limit():
    hand, gone = f"{TWO_MELDS} 4c 11b", "4o 12b"
    assert best(hand, discards=gone, totals=[96, 0])[0] == "close 11b"
    assert best(hand, discards=gone, totals=[97, 0])[0].startswith("discard")


def test_the_beginner_keeps_its_melds_and_closes():
    for card in ("7b", "10b", "11c", "6e", "7e", "10c"):
        move = decide(RULES, view(f"1o 2o 3o 12o 5c 4e 6b {card}"), BEGINNER)
        assert move.split()[1] not in ("1o", "2o", "3o")
        assert decide(RULES, view(f"{TWO_MELDS} 4c {card}"), BEGINNER) == f"close {card}"


@pytest.mark.parametrize(
    ("hand", "missing", "outs"),
    [
        (f"{TWO_MELDS} 4c", 0, ""),
        (f"{TWO_MELDS} 4c 11b", 0, ""),
        ("12o 12c 12e 12b 1o 1c 2e", 0, ""),
        ("1o 2o 3o 12o 12c 4c 7b", 1, "12e 12b"),
    ],
)
def test_nearness(hand, missing, outs):
    assert chinchon.nearness(RULES, view(hand)) == (missing, set(outs.split()))


def test_nearness_agrees_with_trying_every_card():
    terms, chance, checked = RULES.melding(), random.Random(0), 0
    while checked < 40:
        hand = chance.sample(RULES.supply(), 7)
        outs = {
            card
            for card in without(RULES.supply(), hand)
            for thrown in hand
            if deadwood(terms, [*without(hand, [thrown]), card]) <= MOST_TO_CLOSE
        }
        near = chinchon.nearness(RULES, view(" ".join(hand)))
        if deadwood(terms, hand) > MOST_TO_CLOSE:
            assert near == (1, outs) if outs else near.missing > 1
            checked += bool(outs)
