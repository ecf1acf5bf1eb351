"""Swiss: everybody plays every round, against a side with as many wins that it has not met."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cache
from itertools import count
from typing import NamedTuple

from tournaments.formats.bouts import MAIN, NOBODY, Bout, Bouts, Format, Key, margins, wins

# It also bounds the search in `_pair_tail`.
MOST_ROUNDS = 11

type Pairs = list[tuple[int, int]]
type Met = Mapping[int, list[int]]


class Record(NamedTuple):
    """In the order in which they break ties. The seed breaks any that is left."""

    wins: int
    # The wins of the sides that it met, and of those that it beat.
    buchholz: int
    sonneborn_berger: int
    margin: int


class Swiss(Format):
    def __init__(self, sides: int, rounds: int | None = None) -> None:
        """Enough rounds to leave one unbeaten side, and never more than a round robin has."""
        super().__init__(sides)
        self.rounds = min(rounds or (sides - 1).bit_length(), sides - 1 + sides % 2)

    def draw(self, bouts: Bouts, out: Set[int]) -> dict[Key, Bout]:
        drawn = {key: bout.walked_over(out) for key, bout in bouts.items()}
        round = _last_round(drawn)
        field = [seed for seed in self.seeds if seed not in out]
        waiting = any(bout.winner is None for bout in drawn.values())
        if waiting or round == self.rounds or len(field) < 2:
            return drawn
        won, met = wins(drawn.values()), _opponents(drawn)
        field.sort(key=lambda seed: (-won[seed], seed))
        pairs = self._from_round_robin(field, won, met) or _pair(field, won, met, round)
        for slot, pair in enumerate(pairs):
            drawn[Key(MAIN, round + 1, slot)] = Bout(*pair).walked_over(out)
        return drawn

    def _from_round_robin(self, field: list[int], won: Counter[int], met: Met) -> Pairs | None:
        """In a small field, a free choice now could force a repeat in a later round."""
        if 2 * self.rounds <= len(field) + len(field) % 2:
            return None
        fresh = (
            pairs
            for pairs in _round_robin(sorted(field))
            if not any(second in met[first] for first, second in pairs)
        )
        return min(
            fresh, key=lambda pairs: sum(abs(won[a] - won[b]) for a, b in pairs), default=None
        )

    def records(self, bouts: Bouts) -> dict[int, Record]:
        decided = {key: bout for key, bout in bouts.items() if bout.winner is not None}
        won, net, met = wins(decided.values()), margins(decided.values()), _opponents(decided)
        beaten = Counter[int]()
        for bout in decided.values():
            if bout.winner and bout.loser:
                beaten[bout.winner] += won[bout.loser]
        return {
            seed: Record(won[seed], sum(won[each] for each in met[seed]), beaten[seed], net[seed])
            for seed in self.seeds
        }

    def order(self, bouts: Bouts) -> list[int]:
        records = self.records(bouts)
        return sorted(self.seeds, key=lambda seed: (records[seed], -seed), reverse=True)

    def dependents(self, key: Key, bouts: Bouts) -> set[Key]:
        return {later for later in bouts if later.round > key.round}

    def has_more(self, seed: int, bouts: Bouts) -> bool:
        return _last_round(bouts) < self.rounds or super().has_more(seed, bouts)


def _last_round(bouts: Bouts) -> int:
    return max((key.round for key in bouts), default=0)


def _opponents(bouts: Bouts) -> Met:
    met = defaultdict[int, list[int]](list)
    for first, second, *_ in bouts.values():
        met[first or NOBODY].append(second or NOBODY)
        met[second or NOBODY].append(first or NOBODY)
    return met


def _round_robin(field: list[int]) -> Iterator[Pairs]:
    top, *ring = [*field, NOBODY] if len(field) % 2 else field
    for turn in range(len(ring)):
        line = [top, *ring[turn:], *ring[:turn]]
        pairs = zip(line[: len(line) // 2], reversed(line), strict=False)
        yield [(a, b) if a else (b, a) for a, b in pairs]


def _pair(field: list[int], won: Counter[int], met: Met, played: int) -> Pairs:
    """With the fewest repeats that there can be."""
    # The first bye is the top seed's. Later ones go to the lowest side that has had fewest.
    takers = sorted(field[:: -1 if played else 1], key=lambda seed: met[seed].count(NOBODY))
    byes = takers if len(field) % 2 else [NOBODY]
    for repeats in count():
        for bye in byes:
            rest, pairs = [seed for seed in field if seed != bye], list[tuple[int, int]]()
            # By Dirac's theorem, more than twice the rounds played can always be paired afresh.
            while len(rest) > 2 * played + 2:
                rival = next(each for each in _rivals(rest, won) if each not in met[rest[0]])
                rest.remove(rival)
                pairs.append((rest.pop(0), rival))
            if (tail := _pair_tail(rest, won, met, repeats)) is not None:
                return [*pairs, *tail, (bye, NOBODY)] if bye else [*pairs, *tail]
    raise AssertionError


def _pair_tail(field: list[int], won: Counter[int], met: Met, repeats: int) -> Pairs | None:
    @cache
    def search(rest: tuple[int, ...], allowed: int) -> Pairs | None:
        if not rest:
            return []
        for rival in _rivals(list(rest), won):
            left = allowed - (rival in met[rest[0]])
            others = tuple(seed for seed in rest[1:] if seed != rival)
            if left >= 0 and (found := search(others, left)) is not None:
                return [(rest[0], rival), *found]
        return None

    return search(tuple(field), repeats)


def _rivals(field: list[int], won: Counter[int]) -> list[int]:
    """For the first side, best first: the top half of its group meets the bottom half."""
    level = next((n for n, seed in enumerate(field) if won[seed] != won[field[0]]), len(field))
    middle = max(1, level // 2)
    return [*field[middle:level], *field[middle - 1 : 0 : -1], *field[level:]]
