"""Melds and best hands by plain enumeration of the rules, sharing no code with the engine."""

from functools import cache
from itertools import combinations

COLOURS = "RKBY"
ANTIQUE_FACE = "Y4"


def value(number):
    return 10 if number == 1 or number > 10 else number


@cache
def _plain_melds():
    """Every meld of real tiles: its faces, and its value."""
    groups = [
        [(colour, number) for colour in colours]
        for number in range(1, 14)
        for size in (3, 4)
        for colours in combinations(COLOURS, size)
    ]
    runs = [
        [(colour, (number - 1) % 13 + 1) for number in range(low, low + size)]
        for colour in COLOURS
        for size in (3, 4, 5)
        for low in range(1, 16 - size)
    ]
    return [
        ({f"{colour}{number}" for colour, number in meld}, sum(value(n) for _, n in meld))
        for meld in groups + runs
    ]


@cache
def values(tiles):
    """The values of every reading of these tiles as one meld."""
    real = [ANTIQUE_FACE if tile == "@" else tile for tile in tiles if tile != "*"]
    if len(set(real)) < len(real) or (len(tiles) == 3 and tiles.count("*") == 2):
        return set()
    return {v for faces, v in _plain_melds() if len(faces) == len(tiles) and faces.issuperset(real)}


@cache
def best(hand):
    """The highest value that a sorted hand can meld."""
    if len(hand) < 3:
        return 0
    first, *others = hand
    found = best(tuple(others))
    for size in (2, 3, 4):
        for chosen in set(combinations(others, size)):
            if readings := values((first, *chosen)):
                rest = list(others)
                for tile in chosen:
                    rest.remove(tile)
                found = max(found, max(readings) + best(tuple(rest)))
    return found
