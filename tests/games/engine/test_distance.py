"""A distance is right if it is 0 just when the solver gets there, and falls by one for each out."""

import random

import pytest

from games.engine.distance import to_finish, to_opening
from games.engine.solver import arrange, deadwood, leaving_one
from games.rules import find
from games.rules.tiles.finishes import konkan_melds, to_konkan
from tests.games.engine import brute

CAP = "Y5"


def follow_the_outs(rules, measure, is_there, seed, held=13):
    """From a dealt hand to the goal, checking every piece that could be drawn on the way."""
    chance, game = random.Random(seed), find(rules)
    terms, hand = game.melding(CAP), chance.sample(game.supply(CAP), held)
    while True:
        missing, outs = measure(terms, hand)
        assert is_there(terms, hand) is (missing == 0), hand
        if not missing:
            return
        drawable = [piece for piece in terms.faces if hand.count(piece) < 2]
        after = {piece: measure(terms, [*hand, piece]).missing for piece in drawable}
        assert after == {piece: missing - (piece in outs) for piece in drawable}, hand
        if not (nearer := sorted(outs.intersection(drawable))):
            return
        hand.append(chance.choice(nearer))


def has_melds_of(size):
    def is_there(terms, hand):
        needed = list(hand)
        for piece in hand:
            rest = list(needed)
            rest.remove(piece)
            if len(rest) >= size and not to_finish(terms, rest, size).missing:
                needed = rest
        return len(needed) == size and not arrange(terms, needed, most_pieces=True).rest

    return is_there


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("rules", "size"), [("erbil", 14), ("konkan", 14), ("chinchon", 7)])
def test_to_a_finish(rules, size, seed):
    def measure(terms, hand):
        return to_finish(terms, hand, size)

    follow_the_outs(rules, measure, has_melds_of(size), seed, held=size)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("rules", "bar"), [("erbil", 81), ("hand", 51)])
def test_to_an_opening(rules, bar, seed):
    def is_there(terms, hand):
        return arrange(terms, hand).value >= bar

    follow_the_outs(rules, lambda terms, hand: to_opening(terms, hand, bar), is_there, seed)


@pytest.mark.parametrize(
    ("hand", "locks", "missing", "outs"),
    [
        ("R1 R2 R3 R4 R5 R6 R7 R8 R9 * K2 K3 K4 K5 B9", 0, 0, ""),
        ("R2 R3 R4 R5 R6 R7 R8 R9 R10 K2 K3 K4 K5 B9 B9", 0, 1, "R1 R11"),
        ("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 K2 K3 B13 Y12", 1, 1, "K1 K4"),
    ],
)
def test_to_a_konkan(hand, locks, missing, outs):
    terms = find("erbil").melding(CAP)
    assert to_konkan(terms, hand.split(), locks) == (missing, set(outs.split()))
    assert bool(konkan_melds(terms, hand.split(), locks)) is (missing == 0)


def test_two_jokers_do_not_make_a_meld_of_three():
    hand, tiles = ["R5", "*", "*", "K9"], find("erbil").melding(CAP)
    assert (to_finish(tiles, hand, 3).missing, leaving_one(tiles, hand)) == (1, [])
    assert to_opening(tiles, hand, 20).missing == 1


def test_pieces_that_fit_the_table_go_alone():
    terms = find("erbil").melding(CAP)
    assert to_finish(terms, ["R5", "K9", "B2"], 2, addable=["R5", "Y9"]) == (1, {"R5", "Y9"})


def test_conquians_table_stays_down():
    terms, down = find("conquian").melding(), ["1o", "1c", "1e"]
    cards = [*down, "2o", "3o", "4o", "5o", "6o"]
    assert to_finish(terms, cards, 6).missing == 0
    assert to_finish(terms, cards, 7, using=down).missing == 0
    assert (to_finish(terms, cards, 5).missing, to_finish(terms, cards, 3, using=down).missing) == (
        0,
        0,
    )
    assert to_finish(terms, cards, 4, using=down) == (1, {"1b"})


def test_deadwood_is_what_the_best_melds_leave():
    chance, game = random.Random(2), find("chinchon")
    for _ in range(200):
        hand, terms = chance.sample(game.supply()[:24], 8), game.melding()
        melded = brute.GAMES["chinchon"].best(tuple(sorted(hand)))
        assert deadwood(terms, hand) == terms.cost(hand) - melded
