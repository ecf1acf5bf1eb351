"""The exact best arrangement of a hand into melds.

A hand is two bitmasks, the faces held once or more and those held twice, and a count of jokers.
The search takes the lowest face and either puts it in one of its melds or leaves it out.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.engine.melds import SHORTEST, Meld, Melding
from games.engine.pieces import JOKER, Face, Piece, without

LANE = 16
LANE_BITS = (1 << LANE) - 1
# Ranks start at 1, so the lowest bit is free to stand for the jokers.
JOKER_BIT = 1
# Melds are compared by value; then by what they save the hand from paying; then by being few.
VALUE_WEIGHT, COST_WEIGHT = 1 << 14, 1 << 4


class Arrangement(NamedTuple):
    melds: list[Meld]
    rest: list[Piece]
    value: int


class Candidate(NamedTuple):
    mask: int
    jokers: int
    score: int
    meld: Meld


type _Found = tuple[int, tuple[Meld, ...]]

_IMPOSSIBLE: _Found = (-1 << 40, ())


def arrange(
    terms: Melding,
    hand: Sequence[Piece],
    *,
    using: Collection[Piece] = (),
    keep_one: bool = False,
    most_pieces: bool = False,
) -> Arrangement:
    """The melds of the highest value or, with `most_pieces`, those that leave the fewest.

    There are no melds unless they can include all the pieces in `using`.
    """
    melds = _search(terms, hand, using, most_pieces)[1]
    if keep_one and melds and sum(len(meld.pieces) for meld in melds) == len(hand):
        shorter = (without(hand, [piece]) for piece in dict.fromkeys(hand))
        found = (_search(terms, rest, using, most_pieces) for rest in shorter)
        melds = max(found, key=lambda each: each[0])[1]
    rest = without(hand, (piece for meld in melds for piece in meld.pieces))
    return Arrangement(list(melds), rest, sum(map(terms.value, melds)))


def leaving_one(terms: Melding, hand: Sequence[Piece], using: Collection[Piece] = ()) -> list[Meld]:
    """Melds that take all of the hand but one piece, if there are any."""
    melds, rest, _ = arrange(terms, hand, using=using, keep_one=True, most_pieces=True)
    return melds if len(rest) == 1 else []


def possible_melds(terms: Melding, hand: Sequence[Piece]) -> list[Meld]:
    """Every meld that could be laid from the hand."""
    once, _, jokers = _masks(terms, hand)
    return [candidate.meld for candidate in _candidates(terms, once, jokers)]


def _search(
    terms: Melding, hand: Sequence[Piece], using: Collection[Piece], by_size: bool
) -> _Found:
    once, twice, jokers = _masks(terms, hand)
    candidates = _candidates(terms, once, jokers)
    if by_size:
        candidates = [
            each._replace(score=len(each.meld.pieces) * VALUE_WEIGHT - 1) for each in candidates
        ]
    by_lowest: dict[int, list[Candidate]] = {}
    useful = 0
    for candidate in candidates:
        mask = candidate.mask
        by_lowest.setdefault(mask & -mask, []).append(candidate)
        useful |= mask
    known: dict[tuple[int, int, int, int], _Found] = {}

    def best(once: int, twice: int, jokers: int, owed: int) -> _Found:
        while once and once & -once not in by_lowest:
            once &= once - 1
        if owed & ~(once | JOKER_BIT):
            return _IMPOSSIBLE
        if not once:
            return _IMPOSSIBLE if owed else (0, ())
        key = (once, twice & once, jokers, owed)
        if key not in known:
            lowest = once & -once
            top = best(once ^ lowest, twice, jokers, owed)
            for mask, wild, score, meld in by_lowest[lowest]:
                if mask & once == mask and wild <= jokers:
                    paid = mask | JOKER_BIT if wild else mask
                    rest = best(
                        once ^ mask | twice & mask, twice & ~mask, jokers - wild, owed & ~paid
                    )
                    if rest is not _IMPOSSIBLE and score + rest[0] > top[0]:
                        top = (score + rest[0], (meld, *rest[1]))
            known[key] = top
        return known[key]

    owed = sum({_bits(terms)[piece] or JOKER_BIT for piece in using})
    return best(once & useful, twice, jokers, owed)


def _bit(face: Face) -> int:
    return 1 << LANE * face.suit + face.rank


@lru_cache(maxsize=256)
def _bits(terms: Melding) -> dict[Piece, int]:
    return {piece: _bit(face) for piece, face in terms.faces.items()} | {JOKER: 0}


def _masks(terms: Melding, hand: Sequence[Piece]) -> tuple[int, int, int]:
    once = twice = 0
    for bit in map(_bits(terms).__getitem__, hand):
        twice |= once & bit
        once |= bit
    return once, twice, hand.count(JOKER)


def _candidates(terms: Melding, held: int, jokers: int) -> list[Candidate]:
    found: list[Candidate] = []
    need = max(SHORTEST - jokers, terms.least_real)
    # in_suits[n] marks the ranks that are held in more than n suits.
    in_suits = [0, 0, 0]
    for suit in terms.suits:
        lane = held >> LANE * suit & LANE_BITS
        in_suits = [
            in_suits[0] | lane,
            in_suits[1] | in_suits[0] & lane,
            in_suits[2] | in_suits[1] & lane,
        ]
        if lane.bit_count() >= need:
            found += _runs(terms, suit, lane, jokers)
    ranks = in_suits[need - 1]
    while ranks:
        rank = (ranks & -ranks).bit_length() - 1
        ranks &= ranks - 1
        suits = tuple(suit for suit in terms.suits if held >> LANE * suit + rank & 1)
        found += _sets(terms, rank, suits, jokers)
    return found


def _candidate(terms: Melding, meld: Meld) -> Candidate:
    mask = sum(map(_bits(terms).__getitem__, meld.pieces))
    score = terms.value(meld) * VALUE_WEIGHT + terms.cost(meld.pieces) * COST_WEIGHT - 1
    return Candidate(mask, meld.pieces.count(JOKER), score, meld)


def _subsets[T](real: Sequence[T], size: int, jokers: int, least: int) -> Iterator[tuple[T, ...]]:
    """A joker may also stand in for a piece that is held but needed elsewhere."""
    for count in range(min(size, len(real)), max(size - jokers, least) - 1, -1):
        yield from combinations(real, count)


@lru_cache(maxsize=8192)
def _sets(terms: Melding, rank: int, suits: tuple[int, ...], jokers: int) -> list[Candidate]:
    real = [terms.pieces[Face(suit, rank)] for suit in suits]
    return [
        _candidate(terms, Meld(chosen + (JOKER,) * (size - len(chosen)), None, rank))
        for size in range(SHORTEST, len(terms.suits) + 1)
        for chosen in _subsets(real, size, jokers, terms.least_real)
    ]


def _runs(terms: Melding, suit: int, lane: int, jokers: int) -> list[Candidate]:
    if lane & 2 and len(terms.values) > terms.deck.ranks:
        lane |= 2 << terms.deck.ranks
    found: list[Candidate] = []
    for low in range(1, len(terms.values) - 1):
        ahead = lane >> low
        for size in range(SHORTEST, min(terms.longest, len(terms.values) - low + 1) + 1):
            window = ahead & (1 << size) - 1
            if size - window.bit_count() > jokers:
                break
            found += _runs_in(terms, suit, low, size, window, jokers)
    return found


@lru_cache(maxsize=32768)
def _runs_in(
    terms: Melding, suit: int, low: int, size: int, window: int, jokers: int
) -> list[Candidate]:
    places = [terms.pieces[Face(suit, low + place)] for place in range(size)]
    real = [piece for place, piece in enumerate(places) if window >> place & 1]
    return [
        _candidate(terms, Meld(tuple(p if p in chosen else JOKER for p in places), suit, low))
        for chosen in _subsets(real, size, jokers, terms.least_real)
    ]
