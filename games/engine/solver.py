"""The exact best arrangement of a hand into melds.

The search takes the hand's lowest face and either puts it in one of its melds or leaves it out.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from games.engine import masks
from games.engine.masks import EACH_SUIT, LANE, LANE_BITS, Masks, Place, Shape, masks_of
from games.engine.melds import Meld, Melding
from games.engine.pieces import JOKER, Piece, without

# Ranks start at 1, so the lowest bit is free to stand for the jokers.
JOKER_BIT = 1
# Melds are compared by value; then by what they save the hand from paying; then by being few.
VALUE_WEIGHT, COST_WEIGHT = 1 << 14, 1 << 4
IMPOSSIBLE = -1 << 40
WINDOW = (1 << masks.LONGEST_NEEDED) - 1

# The real faces that a meld uses, its jokers, its score, and its place.
type Candidate = tuple[int, int, int, Place]
# A total score, and the candidates that make it.
type Found = tuple[int, tuple[Candidate, ...]]


class Arrangement(NamedTuple):
    melds: list[Meld]
    rest: list[Piece]
    value: int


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
    view = masks_of(terms)
    owed = sum({view.bits[piece] or JOKER_BIT for piece in using}) if using else 0
    chosen = _search(view, hand, owed, most_pieces)[1]
    if keep_one and chosen and sum(len(each[3].bits) for each in chosen) == len(hand):
        shorter = (without(hand, [piece]) for piece in dict.fromkeys(hand))
        found = (_search(view, rest, owed, most_pieces) for rest in shorter)
        chosen = max(found, key=lambda each: each[0])[1]
    melds: list[Meld] = []
    rest, value = list(hand), 0
    for candidate in chosen:
        meld = _meld(view, candidate)
        value += candidate[3].value
        for piece in meld.pieces:
            rest.remove(piece)
        melds.append(meld)
    return Arrangement(_joined(terms, melds) if len(melds) > 1 else melds, rest, value)


def deadwood(terms: Melding, hand: Sequence[Piece]) -> int:
    """What the pieces left out of the best melds cost, without naming the melds."""
    score, chosen = _search(masks_of(terms), hand, 0, False)
    return terms.cost(hand) - (score + len(chosen)) % VALUE_WEIGHT // COST_WEIGHT


def leaving_one(terms: Melding, hand: Sequence[Piece], using: Collection[Piece] = ()) -> list[Meld]:
    """Melds that take all of the hand but one piece, if there are any."""
    melds, rest, _ = arrange(terms, hand, using=using, keep_one=True, most_pieces=True)
    return melds if len(rest) == 1 else []


def possible_melds(terms: Melding, hand: Sequence[Piece]) -> list[Meld]:
    """Every meld that could be laid from the hand, but for runs that are two others joined."""
    view = masks_of(terms)
    once, _, jokers = view.of(hand)
    return [_meld(view, each) for each in _candidates(view.shape, once, jokers)]


def _meld(view: Masks, candidate: Candidate) -> Meld:
    real, jokers, _, (bits, suit, rank, _) = candidate
    if jokers and suit is None:
        bits = tuple(sorted(bits, key=lambda bit: not bit & real))
    return Meld(tuple([view.pieces[bit] if bit & real else JOKER for bit in bits]), suit, rank)


def _joined(terms: Melding, melds: list[Meld]) -> list[Meld]:
    """Runs that follow one another, as one, where a run may be that long."""
    for low in melds if terms.longest > masks.LONGEST_NEEDED else ():
        for high in melds:
            pieces = low.pieces + high.pieces
            follows = low.suit is not None and (high.suit, high.rank) == (
                low.suit,
                low.rank + len(low.pieces),
            )
            if follows and len(pieces) <= terms.longest:
                others = [meld for meld in melds if meld is not low and meld is not high]
                return _joined(terms, [low._replace(pieces=pieces), *others])
    return melds


def _search(view: Masks, hand: Sequence[Piece], owed: int, by_size: bool) -> Found:
    once, twice, jokers = view.of(hand)
    candidates = _candidates(view.shape, once, jokers)
    if by_size:
        candidates = [
            (m, j, len(place.bits) * VALUE_WEIGHT - 1, place) for m, j, _, place in candidates
        ]
    if len(candidates) < 2 and not (owed or twice):
        return (candidates[0][2], (candidates[0],)) if candidates else (0, ())
    by_lowest: dict[int, list[Candidate]] = {}
    useful = starts = 0
    for candidate in candidates:
        real = candidate[0]
        useful |= real
        starts |= real & -real
        by_lowest.setdefault(real & -real, []).append(candidate)
    known: dict[tuple[int, int, int, int], Found] = {}

    def best(once: int, twice: int, jokers: int, owed: int) -> Found:
        lowest = once & starts
        lowest &= -lowest
        once &= -lowest
        if not once or owed & ~(once | JOKER_BIT):
            return IMPOSSIBLE if owed else 0, ()
        key = (once, twice & once, jokers, owed)
        if (top := known.get(key)) is None:
            top = best(once ^ lowest, twice, jokers, owed)
            for candidate in by_lowest[lowest]:
                real, wild, score, _ = candidate
                if real & once == real and wild <= jokers:
                    unpaid = owed and owed & ~(real | (wild > 0))
                    more, others = best(
                        once ^ real | twice & real, twice & ~real, jokers - wild, unpaid
                    )
                    if more >= 0 and score + more > top[0]:
                        top = score + more, (candidate, *others)
            known[key] = top
        return top

    return best(once & useful, twice & useful, jokers, owed)


def _candidates(shape: Shape, held: int, jokers: int) -> list[Candidate]:
    """Finds, for all suits at once, where melds could start; then looks those melds up."""
    table, found = _table(shape, jokers), []
    a, b, c, d = (
        held & LANE_BITS,
        held >> LANE & LANE_BITS,
        held >> 2 * LANE & LANE_BITS,
        held >> 3 * LANE,
    )
    # An ace is also the rank after the last.
    first = held | (held & 2 * EACH_SUIT) << shape.ranks
    second, third = first >> 1, first >> 2
    if not jokers:
        starts, ranks = first & second & third, a & b & (c | d) | c & d & (a | b)
    else:
        starts, ranks = first & (second | third) | second & third, (a | b) & (c | d) | a & b | c & d
        if jokers > 1:
            starts, ranks = first | second | third, a | b | c | d
    while starts:
        start = starts & -starts
        starts ^= start
        found += table[start, first & start * WINDOW]
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        found += table[-rank, held & rank * EACH_SUIT]
    return found


class _Table(dict[tuple[int, int], list[Candidate]]):
    """By a run's first bit, or minus a set's rank bit, and the faces held there."""

    def __init__(self, shape: Shape, jokers: int) -> None:
        self.shape, self.jokers = shape, jokers

    def __missing__(self, key: tuple[int, int]) -> list[Candidate]:
        shape, (start, held) = self.shape, key
        suit, rank = divmod(abs(start).bit_length() - 1, LANE)
        places: Iterable[Place] = masks.sets_of(shape, rank) if start < 0 else ()
        if start > 0 and rank:
            places = masks.runs_from(shape, suit, rank)
            held |= held >> shape.ranks & 2 * EACH_SUIT
        found: dict[tuple[int, int], Candidate] = {}
        for place in places:
            there, size = [bit for bit in place.bits if bit & held], len(place.bits)
            # A joker may also stand in for a piece that is held but needed elsewhere.
            for count in range(len(there), max(size - self.jokers, shape.least_real) - 1, -1):
                for real in combinations(there, count):
                    found[sum(real), size] = self._candidate(real, place)
        self[key] = list(found.values())
        return self[key]

    def _candidate(self, real: tuple[int, ...], place: Place) -> Candidate:
        shape, wild = self.shape, len(place.bits) - len(real)
        cost = sum(masks.worth(shape, (bit.bit_length() - 1) % LANE) for bit in real)
        score = place.value * VALUE_WEIGHT + (cost + wild * shape.joker_cost) * COST_WEIGHT - 1
        return sum(real), wild, score, place


_table = cache(_Table)
