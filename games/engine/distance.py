"""How many pieces a hand is from a finish or an opening, and which pieces bring it nearer.

It assumes that any piece can still be had. Every way of putting the hand into melds with holes is
counted at once: a set of (holes, amount) pairs is one integer, to which a meld adds by a shift.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.engine import solver
from games.engine.masks import Masks, Shape, each_bit, masks_of, places
from games.engine.melds import SHORTEST, Melding
from games.engine.pieces import Piece

# The bits in one row of a set of pairs: more than any count of pieces, or than any hand's value.
PIECES_ROW, VALUE_ROW = 64, 512
MOST_HOLES = 24

# For one face: the held faces that a meld uses with it, and each shift with the holes behind it.
type Steps = list[tuple[int, dict[int, int]]]
type State = tuple[int, int]


class Distance(NamedTuple):
    missing: int
    # The real pieces that would each make it one less. A joker does too.
    outs: frozenset[Piece]


def to_finish(
    terms: Melding,
    hand: Sequence[Piece],
    size: int,
    *,
    using: Collection[Piece] = (),
    addable: Collection[Piece] = (),
) -> Distance:
    """To melds of `size` pieces in all, with each of `using`; an `addable` piece may go alone."""
    view = masks_of(terms)
    once, twice, jokers = view.of(hand)
    alone = view.of(list(addable))[0]
    search = _Search(view, PIECES_ROW, view.of(list(using))[0], alone)
    reached = search.reach(once, twice)
    for holes in range(min(size, MOST_HOLES) + 1):
        if (goal := 1 << holes * PIECES_ROW + size) & reached:
            break
    if holes <= jokers and jokers > 1 and not alone and len(hand) <= size + 1:
        # Two jokers fill any two holes, unless those leave a meld too few real pieces.
        rest = solver.arrange(terms, hand, keep_one=len(hand) > size, most_pieces=True).rest
        jokers -= len(hand) - len(rest) < size
    return search.distance(once, twice, goal, holes - jokers)


def to_opening(terms: Melding, hand: Sequence[Piece], bar: int) -> Distance:
    """To melds that are worth the bar."""
    view = masks_of(terms)
    once, twice, jokers = view.of(hand)
    search = _Search(view, VALUE_ROW)
    reached, enough = search.reach(once, twice), (1 << VALUE_ROW) - (1 << min(bar, VALUE_ROW))
    for holes in range(MOST_HOLES + 1):
        if goal := reached & enough << holes * VALUE_ROW:
            break
    if holes <= jokers and jokers > 1:
        jokers -= solver.arrange(terms, hand).value < bar
    return search.distance(once, twice, goal, holes - jokers)


class _Search:
    def __init__(self, view: Masks, row: int, owed: int = 0, alone: int = 0) -> None:
        self.view, self.row, self.owed, self.alone = view, row, owed, alone
        self.near = _near(view.shape)
        self.reached: dict[State, int] = {(0, 0): _from_nothing(view.shape, row, bool(alone))}
        self.steps: dict[State, list[tuple[State, dict[int, int]]]] = {}

    def reach(self, once: int, twice: int) -> int:
        """Every (holes, amount) that these faces can come to."""
        if (reached := self.reached.get((once, twice))) is not None:
            return reached
        lowest, reached = once & -once, 0
        steps = _steps(self.view.shape, self.row, lowest, once & self.near[lowest])
        if not lowest & self.owed:
            steps = [*steps, (lowest, {0: 0, 1: 0} if lowest & self.alone else {0: 0})]
        taken = [((once ^ used | twice & used, twice & ~used), shifts) for used, shifts in steps]
        for rest, shifts in taken:
            after = self.reach(*rest)
            for shift in shifts:
                reached |= after << shift
        self.reached[once, twice], self.steps[once, twice] = reached, taken
        return reached

    def distance(self, once: int, twice: int, goal: int, missing: int) -> Distance:
        """Walks back along every way to the goal, and gathers the holes that it passes."""
        if missing <= 0:
            return Distance(0, frozenset())
        wanted, outs = {(once, twice): goal}, 0
        for state, taken in reversed(self.steps.items()):
            need = wanted.get(state, 0)
            for rest, shifts in taken if need else ():
                for shift, holes in shifts.items():
                    if still := need >> shift & self.reached[rest]:
                        wanted[rest] = wanted.get(rest, 0) | still
                        outs |= holes
        if left := wanted.get((0, 0), 0):
            outs |= self.alone if left > 1 else 0
            for shift, holes in _whole(self.view.shape, self.row).items():
                outs |= holes if left >> shift & self.reached[0, 0] else 0
        return Distance(missing, frozenset(self.view.pieces[bit] for bit in each_bit(outs)))


@lru_cache(maxsize=16)
def _near(shape: Shape) -> dict[int, int]:
    """For each face, those that can share a meld with it."""
    near: dict[int, int] = {}
    for place in places(shape):
        for bit in place.bits:
            near[bit] = near.get(bit, 0) | sum(place.bits)
    return near


@lru_cache(maxsize=65536)
def _steps(shape: Shape, row: int, face: int, held: int) -> Steps:
    """A meld takes every face that it can: whichever meld has the hole, the count is the same."""
    steps: dict[int, dict[int, int]] = {}
    for bits, _, _, value in places(shape):
        if face in bits:
            holes = sum(bits) & ~held
            shift = holes.bit_count() * row + (value if row == VALUE_ROW else len(bits))
            shifts = steps.setdefault(sum(bits) & held, {})
            shifts[shift] = shifts.get(shift, 0) | holes
    return list(steps.items())


@lru_cache(maxsize=32)
def _whole(shape: Shape, row: int) -> dict[int, int]:
    """The shifts of melds that are all holes."""
    whole: dict[int, int] = {}
    for bits, _, _, value in places(shape):
        shift = len(bits) * row + (value if row == VALUE_ROW else len(bits))
        whole[shift] = whole.get(shift, 0) | sum(bits)
    return whole


@lru_cache(maxsize=64)
def _from_nothing(shape: Shape, row: int, can_add: bool) -> int:
    reached = 1
    for _ in range(MOST_HOLES if can_add else MOST_HOLES // SHORTEST):
        before = reached
        for shift in [*_whole(shape, row), *[row + 1] * can_add]:
            reached |= before << shift
        reached &= (1 << (MOST_HOLES + 1) * row) - 1
    return reached
