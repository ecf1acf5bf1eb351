"""How good a hand's prospects are after each throw.

Every way of completing the hand counts, by the chance of getting the pieces that it lacks. The
logarithm of their sum is a distance that knows about spare outs and about what is gone. The sums
for each number of pieces melded are the lanes of one integer, so that melds join by multiplying.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import exp, factorial, log

from games.bots.laying.groups import NO_HOLE, WILD, fields, groups, one, reach
from games.bots.laying.sight import Extension
from games.bots.laying.weights import Weights
from games.engine.masks import masks_of
from games.engine.melds import SHORTEST, Melding
from games.engine.pieces import JOKER, Piece

# Chances are whole numbers, scaled by this for each piece melded.
SCALE, LANE = 64, 110
# The logarithm of how much likelier a hand is to go out when it lacks one piece fewer.
ONE_PIECE = 1.6
# A count that no face has: it marks a twin whose first copy is already in a meld.
SECOND = 3
# About how many shortest melds there are to be drawn from nothing.
FRESH_MELDS = 100
JOKER_WORTH = 2

# What a step needs of the hand, what it takes off it, and its chance by size.
type Step = tuple[int, int, int]


class Prospects:
    def __init__(
        self,
        terms: Melding,
        unseen: Mapping[Piece, int],
        table: Iterable[Extension],
        weights: Weights,
        pull: float = 0,
    ) -> None:
        """With `pull`, melds of a higher value count for more."""
        self.shape, self.fields = masks_of(terms).shape, fields(terms)
        self.weights, self.pull = weights, exp(pull)
        wild = weights.wild * unseen.get(JOKER, 0)
        self.chances = [0.0] * (WILD + 1)
        for piece, field in self.fields.items():
            self.chances[field] = weights.luck * (unseen.get(piece, 0) + wild)
        self.chances[NO_HOLE] = 1
        adds = (tuple(map(self.fields.__getitem__, each.pieces)) for each in table)
        self.adds = sorted(set(adds))

    def after_throws(self, hand: Sequence[Piece], size: int | None = None) -> dict[Piece, float]:
        """For each piece, the worth of the others toward melding `size`: by default, them all."""
        size = len(hand) - 1 if size is None else size
        start = sum(one(self.fields[piece]) for piece in hand)
        sums = self._leaving_out(start, (1 << LANE * (size + 1)) - 1)
        worths = {}
        for piece in hand:
            ways = sums.get(one(self.fields[piece]), 0) >> LANE * size & (1 << LANE) - 1
            worths[piece] = (log(ways + 1) - size * log(SCALE)) / ONE_PIECE
        if JOKER in worths:
            real = (worth for piece, worth in worths.items() if piece != JOKER)
            worths[JOKER] = min(real, default=0) - JOKER_WORTH
        return worths

    def _leaving_out(self, start: int, lanes: int) -> dict[int, int]:
        """By face, the sum over the completions that do without it."""
        steps, drawn = self._steps(start), self._drawn() & lanes
        ahead = {one(WILD) * n: drawn * _lane(n, 1) & lanes for n in range(SECOND)}
        taken: dict[int, tuple[int, list[tuple[int, int]]]] = {}

        def complete(state: int) -> int:
            face = one((state & -state).bit_length() - 1 >> 1)
            count, held = state & SECOND * face, state | state >> 1
            ways = [(state - off, odds) for need, off, odds in steps[count] if need & held == need]
            total = 0
            for rest, odds in ways:
                total += odds * (ahead[rest] if rest in ahead else complete(rest))
            ahead[state] = total = total & lanes
            taken[state] = face, ways
            return total

        if start not in ahead:
            complete(start)
        behind, sums = {start: 1}, dict[int, int]()
        for state, (face, ways) in reversed(taken.items()):
            before = behind[state] & lanes
            sums[face] = sums.get(face, 0) + before * ahead[ways[0][0]]
            for rest, odds in ways:
                behind[rest] = behind.get(rest, 0) + before * odds
        return sums

    def _steps(self, hand: int) -> dict[int, list[Step]]:
        """By a face's count in its field, the ways on from it. The first leaves it out."""
        steps: dict[int, list[Step]] = {}
        held, jokers = hand | hand >> 1, hand // one(WILD)
        added = self._added(held)
        for field in self.fields.values():
            if field != WILD and held & (face := one(field)):
                melded = self._melded(field, held & reach(self.shape, field), jokers)
                ways = melded + added.get(face, [])
                steps[face] = [(0, face, 1), *((need, need, odds) for need, odds in ways)]
                if hand & 2 * face:
                    first = ((need, need - 2 * face, odds) for need, odds in ways)
                    steps[2 * face] = [(0, 2 * face, 1), *first]
                    # Twins in two melds are reached in either order, so each order counts half.
                    second = ((need, need + 2 * face, odds >> 1) for need, odds in melded)
                    steps[SECOND * face] = [(0, SECOND * face, 1), *second]
        return steps

    def _melded(self, field: int, near: int, jokers: int) -> list[tuple[int, int]]:
        chances, pull, far, ways = self.chances, self.pull, self.weights.far, []
        for need, melds in groups(self.shape, field, near, jokers):
            by_size: dict[int, float] = {}
            for size, value, first, second in melds:
                chance = chances[first] * pull**value * (chances[second] * far if second else 1)
                by_size[size] = by_size.get(size, 0) + chance
            ways.append((need, sum(map(_lane, by_size, by_size.values()))))
        return ways

    def _added(self, held: int) -> dict[int, list[tuple[int, int]]]:
        """By lowest face, the held pieces that go on the table, now or after one more."""
        ways: dict[int, list[tuple[int, int]]] = {}
        for *first, last in self.adds:
            if last == WILD or not held & (face := one(last)):
                continue
            if not first:
                ways.setdefault(face, []).append((face, _lane(1, 1)))
                continue
            if held & (link := one(first[0])):
                ways.setdefault(min(face, link), []).append((face + link, _lane(2, 1)))
            elif first != [WILD]:
                chance = self.weights.adding * self.chances[first[0]]
                ways.setdefault(face, []).append((face, _lane(2, chance)))
        return ways

    def _drawn(self) -> int:
        """What can be melded with nothing from the hand."""
        weights = self.weights
        fits = weights.adding * sum(self.chances[add[0]] for add in self.adds if len(add) == 1)
        added = sum(_lane(count, fits**count / factorial(count)) for count in range(SHORTEST + 2))
        return added * (1 + _lane(SHORTEST, FRESH_MELDS * (weights.luck * weights.far) ** SHORTEST))


def _lane(size: int, chance: float) -> int:
    # Even, so that halving never reaches into the lane below.
    return (int(abs(chance) * SCALE**size) & ~1 if size else 1) << LANE * size
