import random
from itertools import combinations, permutations

import pytest

from games.engine.notation import Written
from games.engine.pieces import without
from games.engine.refusal import Refusal
from games.engine.solver import arrange
from games.rules.tiles import tiles
from tests.games.engine import brute

TERMS = tiles.melding("Y5")
NEAR = ["*", "*", "@", "@", "Y1", "Y1", "Y2", "Y3", "Y5", "Y12", "Y13", "R1", "K1", "R4", "K4"]


@pytest.mark.parametrize("size", [3, 4, 5])
def test_meld_by_order_every_order_agrees_with_brute_force(size):
    for chosen in set(combinations(NEAR, size)):
        expected, found = brute.values(chosen), set()
        orders = set(permutations(chosen)) if expected or size < 5 else [chosen, chosen[::-1]]
        for order in orders:
            try:
                meld = TERMS.read(Written(order))
            except Refusal as refusal:
                code = refusal.code
            else:
                code = None
                assert sorted(meld.pieces) == sorted(chosen)
                assert TERMS.read(Written(meld.pieces)) == meld
                found.add(TERMS.value(meld))
            assert (code in (None, "ambiguous")) is bool(expected), order
        assert found == expected, chosen


def test_a_meld_of_jokers_alone_is_refused():
    with pytest.raises(Refusal, match="Too many Jokers"):
        TERMS.read(Written(("*",) * 3))


def rich_hands(count):
    chance = random.Random(1)
    for _ in range(count):
        low = chance.randint(1, 13)
        numbers = {str((low + step) % 13 + 1) for step in range(5)}
        near = [tile for tile in tiles.in_play("Y5") if tile[1:] in numbers or tile in "*@"]
        yield chance.sample(near, chance.randint(7, 12))


def test_the_solver_agrees_with_brute_force():
    for hand in rich_hands(120):
        melds, rest, value = arrange(TERMS, hand)
        assert value == brute.best(tuple(sorted(hand))), hand
        assert all(TERMS.read(Written(meld.pieces)) == meld for meld in melds)
        assert sorted([*rest, *(tile for meld in melds for tile in meld.pieces)]) == sorted(hand)


def test_keeping_one_back_costs_no_more_than_it_must():
    for hand in rich_hands(25):
        found = arrange(TERMS, hand, keep_one=True)
        assert found.rest
        assert found.value == max(brute.best(tuple(sorted(without(hand, [t])))) for t in hand)


def test_the_solver_can_be_made_to_use_a_tile():
    hand = ["R10", "R11", "R12", "K10", "K9", "K8", "B10", "B1"]
    assert arrange(TERMS, hand).value == 57
    assert arrange(TERMS, hand, using=["B10"]).value == 30
    assert arrange(TERMS, hand, using=["B1"]).melds == []
