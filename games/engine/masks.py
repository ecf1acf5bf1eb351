"""Hands and melds as bitmasks: a lane of 16 bits for each suit, and a bit in it for each rank.

A hand is two masks, the faces held once or more and those held twice, and a count of jokers.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from games.engine.melds import SHORTEST, Melding
from games.engine.pieces import JOKER, Piece

LANE, SUITS = 16, 4
# Times a lane's bits, the same ranks in every suit.
EACH_SUIT = sum(1 << LANE * suit for suit in range(SUITS))
# Any longer run can be laid as two, wherever its jokers are.
LONGEST_NEEDED = 6


class Place(NamedTuple):
    """A meld of real pieces. `bits` are in the order laid; a set has no suit."""

    bits: tuple[int, ...]
    suit: int | None
    rank: int
    value: int


class Shape(NamedTuple):
    """What a search needs of a `Melding`. The Caps of tile KonKan all share one."""

    ranks: int
    values: tuple[int, ...]
    longest: int
    least_real: int
    joker_cost: int


def bit(suit: int, rank: int) -> int:
    return 1 << LANE * suit + rank


def each_bit(mask: int) -> Iterator[int]:
    while mask:
        yield mask & -mask
        mask &= mask - 1


class Masks:
    """One `Melding`, in bits."""

    def __init__(self, terms: Melding) -> None:
        longest = min(terms.longest, LONGEST_NEEDED)
        self.shape = Shape(
            terms.deck.ranks, tuple(terms.values), longest, terms.least_real, terms.joker_cost
        )
        self.pieces = {bit(*face): piece for piece, face in terms.faces.items()}
        self.bits = {piece: place for place, piece in self.pieces.items()} | {JOKER: 0}

    def of(self, hand: Sequence[Piece]) -> tuple[int, int, int]:
        once = twice = 0
        for held in map(self.bits.__getitem__, hand):
            twice |= once & held
            once |= held
        return once, twice, hand.count(JOKER)


masks_of = cache(Masks)


def worth(shape: Shape, rank: int) -> int:
    """A rank's value in a set or in hand, where an ace that can be high is high."""
    return shape.values[-1 if rank == 1 and len(shape.values) > shape.ranks else rank - 1]


def runs_from(shape: Shape, suit: int, low: int) -> Iterator[Place]:
    for size in range(SHORTEST, min(shape.longest, len(shape.values) - low + 1) + 1):
        bits = tuple(bit(suit, (rank - 1) % shape.ranks + 1) for rank in range(low, low + size))
        yield Place(bits, suit, low, sum(shape.values[low - 1 : low - 1 + size]))


def sets_of(shape: Shape, rank: int) -> Iterator[Place]:
    for size in range(SHORTEST, SUITS + 1):
        for suits in combinations(range(SUITS), size):
            yield Place(
                tuple(bit(suit, rank) for suit in suits), None, rank, size * worth(shape, rank)
            )


@cache
def places(shape: Shape) -> list[Place]:
    ranks = range(1, shape.ranks + 1)
    runs = (run for suit in range(SUITS) for low in ranks for run in runs_from(shape, suit, low))
    return [*runs, *(each for rank in ranks for each in sets_of(shape, rank))]
