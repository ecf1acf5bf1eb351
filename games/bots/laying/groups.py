"""The parts of melds that a hand holds, each with the pieces that it lacks.

A hand is one integer here, with two bits for the count of each face. Faces go by rank first, so
that the pieces of a meld lie close together and a search through them has few states.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations

from games.engine.masks import LANE, SUITS, Shape, places
from games.engine.melds import SHORTEST, Melding
from games.engine.pieces import JOKER, Piece

# The field of the jokers, above every face; and the stand-in for a hole that is not there.
WILD = SUITS * LANE
NO_HOLE = 0
# Any longer meld is two shorter ones.
LONGEST = 2 * SHORTEST - 1
# About what a piece adds to a meld's value.
USUAL_VALUE = 7

# A meld's size, its value above the usual, and the fields of its holes.
type Completion = tuple[int, int, int, int]
# What a group takes from the hand, and the melds that it can become.
type Group = tuple[int, list[Completion]]


def one(field: int) -> int:
    return 1 << 2 * field


@cache
def fields(terms: Melding) -> dict[Piece, int]:
    faces = {piece: SUITS * rank + suit for piece, (suit, rank) in terms.faces.items()}
    return faces | {JOKER: WILD}


@cache
def reach(shape: Shape, field: int) -> int:
    """The higher faces that can share a meld with this one."""
    melds = _melds(shape, field)
    return sum({one(other) for meld, _ in melds for other in meld if other > field})


@lru_cache(maxsize=32768)
def groups(shape: Shape, field: int, held: int, jokers: int) -> list[Group]:
    """Those whose lowest real piece is `field`, given the faces `held` within its reach."""
    found: dict[int, dict[tuple[int, ...], int]] = {}
    for meld, value in _melds(shape, field):
        there = [other for other in meld if one(other) & held]
        # In a longer meld, a hole or a joker that is not needed would count one hand many times.
        is_short = len(meld) == SHORTEST
        for real in _subsets(there) if is_short else [tuple(there)]:
            gaps = [other for other in meld if other != field and other not in real]
            inner = meld[1:-1] if meld[0] // SUITS != meld[1] // SUITS else ()
            for wild in _subsets(gaps if is_short else [gap for gap in gaps if gap in inner]):
                holes = sorted(set(gaps).difference(wild))
                is_meld = len(wild) <= min(jokers, len(meld) - shape.least_real)
                if is_meld and len(holes) <= 1 + is_short:
                    need = sum(map(one, (field, *real))) + len(wild) * one(WILD)
                    key = (len(meld), *holes, *[NO_HOLE] * (2 - len(holes)))
                    found.setdefault(need, {})[key] = value - USUAL_VALUE * len(meld)
    return [
        (need, [(size, value, first, second) for (size, first, second), value in melds.items()])
        for need, melds in found.items()
    ]


@cache
def partners(shape: Shape, field: int) -> list[tuple[int, ...]]:
    """The pairs of faces that make a meld with this one."""
    shortest = (meld for meld, _ in _melds(shape, field) if len(meld) == SHORTEST)
    return [tuple(other for other in meld if other != field) for meld in shortest]


@cache
def _melds(shape: Shape, field: int) -> list[tuple[tuple[int, ...], int]]:
    every = ((tuple(map(_field, place.bits)), place.value) for place in places(shape))
    return [(meld, value) for meld, value in every if field in meld and len(meld) <= LONGEST]


def _field(bit: int) -> int:
    suit, rank = divmod(bit.bit_length() - 1, LANE)
    return SUITS * rank + suit


def _subsets(items: Iterable[int]) -> Iterator[tuple[int, ...]]:
    listed = list(items)
    return (each for size in range(len(listed) + 1) for each in combinations(listed, size))
