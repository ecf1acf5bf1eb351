"""The exact best arrangement of a hand into melds.

Melds with jokers are tried best first, until none can beat what has been found. Of the real pieces
that they leave, the search takes the lowest, and puts it in one of its melds or leaves it out.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import combinations, permutations
from operator import itemgetter
from struct import Struct
from typing import NamedTuple

from games.engine import masks
from games.engine.masks import EACH_SUIT, LANE, Masks, Place, Shape, masks_of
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

_score = itemgetter(2)
_lanes: Callable[[bytes], tuple[int, ...]] = Struct(">4H").unpack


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
    if len(melds) > 1 and terms.longest > masks.LONGEST_NEEDED:
        melds = _joined(terms, melds)
    return Arrangement(melds, rest, value)


def deadwood(terms: Melding, hand: Sequence[Piece]) -> int:
    """The least that a hand can leave unmelded. For one deck, with no jokers and no high ace."""
    return deadwood_counter(terms)(hand)


@cache
def deadwood_counter(terms: Melding) -> Callable[[Sequence[Piece]], int]:
    """Once its sets are chosen, such a hand needs no search: every run can be laid."""
    assert len(terms.values) == terms.deck.ranks
    bit_of, costs = masks_of(terms).bits.__getitem__, [0, 0]
    for value in terms.values:
        costs += [cost + value for cost in costs]

    # By one suit's ranks: what is left once its runs are laid.
    loose = [
        costs[held & ~((starts := held & held >> 1 & held >> 2) | starts << 1 | starts << 2)]
        for held in range(len(costs))
    ]

    def with_sets(a: int, b: int, c: int, d: int, ranks: int) -> int:
        rank = ranks & -ranks
        ranks ^= rank
        w, x, y, z = a & ~rank, b & ~rank, c & ~rank, d & ~rank
        if not (ranks or a & b & c & d & rank):
            kept = loose[a] + loose[b] + loose[c] + loose[d]
            laid = loose[w] + loose[x] + loose[y] + loose[z]
            return laid if laid < kept else kept
        ways = [(a, b, c, d), (w, x, y, z)]
        if a & b & c & d & rank:
            ways += [(a, x, y, z), (w, b, y, z), (w, x, c, z), (w, x, y, d)]
        if ranks:
            return min([with_sets(a, b, c, d, ranks) for a, b, c, d in ways])
        return min([loose[a] + loose[b] + loose[c] + loose[d] for a, b, c, d in ways])

    def count(hand: Sequence[Piece]) -> int:
        a, b, c, d = _lanes(sum(map(bit_of, hand)).to_bytes(8))
        if ranks := a & b & (c | d) | c & d & (a | b):
            return with_sets(a, b, c, d, ranks)
        return loose[a] + loose[b] + loose[c] + loose[d]

    return count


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
    """Runs that follow one another, as one."""
    for low, high in permutations(melds, 2):
        pieces = low.pieces + high.pieces
        follows = low.suit == high.suit and high.rank == low.rank + len(low.pieces)
        if follows and low.suit is not None and len(pieces) <= terms.longest:
            return _joined(terms, [low._replace(pieces=pieces), *without(melds, [low, high])])
    return melds


def _search(view: Masks, hand: Sequence[Piece], owed: int, by_size: bool) -> Found:
    once, twice, jokers = view.of(hand)
    candidates = _candidates(view.shape, once, jokers)
    if by_size:
        candidates = [
            (m, j, len(place.bits) * VALUE_WEIGHT - 1, place) for m, j, _, place in candidates
        ]
    if not candidates:
        return IMPOSSIBLE if owed else 0, ()
    if len(candidates) == 1 and not (owed or twice & candidates[0][0]):
        return candidates[0][2], (candidates[0],)
    search = _Search(candidates)
    return search.best(once, twice, jokers, owed) if jokers else search.real(once, twice, owed)


class _Search:
    """`owed` marks the faces that must still be melded."""

    __slots__ = ("by_lowest", "known", "starts", "useful", "wild")

    def __init__(self, candidates: list[Candidate]) -> None:
        self.by_lowest: dict[int, list[Candidate]] = {}
        self.known: dict[tuple[int, int, int], Found] = {}
        self.wild = [candidate for candidate in candidates if candidate[1]]
        self.wild.sort(key=_score, reverse=True)
        self.useful = self.starts = 0
        for candidate in candidates:
            if not candidate[1]:
                real = candidate[0]
                self.useful |= real
                self.starts |= real & -real
                self.by_lowest.setdefault(real & -real, []).append(candidate)

    def best(self, once: int, twice: int, jokers: int, owed: int) -> Found:
        top = self.real(once, twice, owed)
        # With fewer jokers and all the pieces, by the number of jokers: no meld leaves more.
        ceilings = [self.real(once, twice, 0)[0] if owed else top[0]]
        while len(ceilings) < jokers:
            ceilings.append(self.best(once, twice, len(ceilings), 0)[0])
        for candidate in self.wild:
            real, wild, score, _ = candidate
            if score + ceilings[-1] <= top[0]:
                break
            left = jokers - wild
            if real & once == real and left >= 0 and score + ceilings[left] > top[0]:
                rest, unpaid = (
                    (once ^ real | twice & real, twice & ~real),
                    owed & ~real & ~JOKER_BIT,
                )
                more, others = self.best(*rest, left, unpaid) if left else self.real(*rest, unpaid)
                if more >= 0 and score + more > top[0]:
                    top = score + more, (candidate, *others)
        return top

    def real(self, once: int, twice: int, owed: int) -> Found:
        lowest = once & self.starts
        lowest &= -lowest
        once &= -lowest & self.useful
        if not once or owed & ~once:
            return IMPOSSIBLE if owed else 0, ()
        key = (once, twice & once, owed)
        if (top := self.known.get(key)) is None:
            top = self.real(once ^ lowest, twice, owed)
            for candidate in self.by_lowest[lowest]:
                real = candidate[0]
                if real & once == real:
                    more, others = self.real(
                        once ^ real | twice & real, twice & ~real, owed & ~real
                    )
                    if more >= 0 and candidate[2] + more > top[0]:
                        top = candidate[2] + more, (candidate, *others)
            self.known[key] = top
        return top


def _candidates(shape: Shape, held: int, jokers: int) -> list[Candidate]:
    """Finds, for all suits at once, where melds could start; then looks those melds up."""
    table, found = _table(shape, jokers), []
    a, b, c, d = _lanes(held.to_bytes(8))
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
