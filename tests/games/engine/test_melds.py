import random
from itertools import combinations, permutations

import pytest

from games.engine.notation import Written
from games.engine.pieces import without
from games.engine.refusal import Refusal
from games.engine.solver import arrange
from games.rules import find
from tests.games.engine import brute

CAP = "Y5"
FRENCH = "* * AS AS 2S 3S 5S QS KS AH AD 2H"
SPANISH = "1o 2o 3o 6o 7o 10o 11o 12o 7c 7e 7b"
NEAR = {
    "erbil": "* * @ @ Y1 Y1 Y2 Y3 Y5 Y12 Y13 R1 K1 R4 K4",
    "konkan": FRENCH,
    "hand": FRENCH,
    "conquian": SPANISH,
    "chinchon": SPANISH,
}

each_game = pytest.mark.parametrize("rules", brute.GAMES)


def reading(terms, written):
    try:
        return terms.read(written)
    except Refusal as refusal:
        return refusal.code


@each_game
@pytest.mark.parametrize("size", [3, 4, 5])
def test_meld_by_order_every_order_agrees_with_brute_force(rules, size):
    terms = find(rules).melding(CAP)
    for chosen in set(combinations(NEAR[rules].split(), size)):
        expected, found = brute.GAMES[rules].values(chosen), set()
        for order in set(permutations(chosen)) if expected or size < 5 else [chosen, chosen[::-1]]:
            plain = reading(terms, Written(order))
            assert (plain == "ambiguous" or not isinstance(plain, str)) is bool(expected), order
            for meld in (plain, reading(terms, Written(order, as_set=True))):
                if not isinstance(meld, str):
                    assert sorted(meld.pieces) == sorted(chosen)
                    assert terms.read(Written(meld.pieces, meld.suit is None)) == meld
                    found.add(terms.value(meld))
        assert found == expected, chosen


@pytest.mark.parametrize("rules", ["erbil", "konkan"])
def test_a_meld_of_jokers_alone_is_refused(rules):
    assert reading(find(rules).melding(CAP), Written(("*",) * 3)) == "too_many_jokers"


def rich_hands(rules, count):
    chance, game = random.Random(1), find(rules)
    faces, ranks = game.melding(CAP).faces, game.melding(CAP).deck.ranks
    for _ in range(count):
        low = chance.randrange(ranks)
        near = [p for p in game.supply(CAP) if p == "*" or (faces[p].rank - low) % ranks < 5]
        yield chance.sample(near, chance.randint(7, 11))


@each_game
def test_the_solver_agrees_with_brute_force(rules):
    terms = find(rules).melding(CAP)
    for hand in rich_hands(rules, 60):
        melds, rest, value = arrange(terms, hand)
        assert value == brute.GAMES[rules].best(tuple(sorted(hand))), hand
        assert all(terms.read(Written(meld.pieces, meld.suit is None)) == meld for meld in melds)
        assert sorted([*rest, *(piece for meld in melds for piece in meld.pieces)]) == sorted(hand)


@each_game
def test_keeping_one_back_costs_no_more_than_it_must(rules):
    for hand in rich_hands(rules, 12):
        found = arrange(find(rules).melding(CAP), hand, keep_one=True)
        shorter = (tuple(sorted(without(hand, [piece]))) for piece in hand)
        assert found.rest
        assert found.value == max(map(brute.GAMES[rules].best, shorter))


@pytest.mark.parametrize(
    ("using", "value"), [("", 57), ("B10", 30), ("B10 R11", 0), ("B1", 0), ("K8 R12", 57)]
)
def test_the_solver_can_be_made_to_use_pieces(using, value):
    hand = ["R10", "R11", "R12", "K10", "K9", "K8", "B10", "B1"]
    assert arrange(find("erbil").melding(CAP), hand, using=using.split()).value == value
